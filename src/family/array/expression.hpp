// An expression in whole numbers, with C's operators. The usual libraries for expressions work in
// floating point, and so would not be exact.
#pragma once

#include "base/base.hpp"

#include <span>
#include <string>
#include <vector>

namespace gridtally::array {

class Expression {
 public:
  // It is the part of `rule` from `start` on. Its arguments are the values of these letters. With
  // no letters they are x, and then the values that `size`, `sum` and `count` look at. Throws
  // BadInput with the column of a mistake, and OverLimit if it is too long or too deep.
  Expression(std::string rule, std::size_t start, std::string_view letters);

  Index size() const { return std::ssize(nodes_); }
  const std::string& doubt() const { return doubt_; }
  // Throws BadInput at a division by zero or an overflow.
  i64 operator()(std::span<const i64> arguments) const {
    return value_of(nodes_.size() - 1, arguments);
  }

 private:
  class Parser;
  enum class Operator : u8;
  struct Node {
    Operator kind;
    u32 column;
    u32 left = 0, right = 0;  // places of its operands
    i64 number = 0;           // or the place of an argument, or of a third operand
  };

  i64 value_of(u32 place, std::span<const i64> arguments) const;
  i64 combined(const Node& node, i64 a, i64 b, std::span<const i64> arguments) const;
  [[noreturn]] void reject(u32 column, std::string_view cause) const;

  std::string rule_, doubt_;
  std::vector<Node> nodes_;  // each after its operands
};

}  // namespace gridtally::array
