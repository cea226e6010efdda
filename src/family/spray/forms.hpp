// A strength as an affine form in some parameters, modulo a prime.
#pragma once

#include "arith/modular.hpp"
#include "engine/eliminate/solve.hpp"

namespace gridtally::spray {

// The integer nearest to 0 with this residue.
inline i64 centred(u64 residue, u64 prime) {
  return residue > prime / 2 ? residue - prime : residue;
}

// The constant, plus each term's coefficient times its parameter.
struct Form {
  u32 cell;
  u64 constant;
  eliminate::Sparse terms;  // by ascending parameter, and none is 0

  u64 coefficient(u32 parameter) const;
  // Replaces a parameter by a form, which may have that parameter again in a new meaning.
  void substitute(u32 parameter, const Form& by, const Residues& ring);
  // That parameter in terms of the others, if this form has the given value.
  Form solved(u32 parameter, u64 value, const Residues& ring) const;
};

// Changes the parameters, which must be independent, so that each is the value of one of the forms.
// `users` lists for each parameter the forms that have it.
void make_parameters_strengths(std::vector<Form>& forms, std::vector<std::vector<u32>> users,
                               const Residues& ring, Context& context);

}  // namespace gridtally::spray
