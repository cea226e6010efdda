// It is parsed by precedence climbing.
#include "family/array/expression.hpp"

#include "text/tokens.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>

namespace gridtally::array {

// clang-format off
enum class Expression::Operator : u8 {
  kNumber, kArgument, kSize, kSum, kCount, kChoice, kAnd, kOr, kAbs, kMin, kMax,
  kAdd, kSubtract, kMultiply, kDivide, kRemainder, kLeft, kRight, kBitAnd, kBitOr, kBitXor,
  kEqual, kUnequal, kLess, kAtMost, kMore, kAtLeast
};
// clang-format on

class Expression::Parser {
 public:
  Parser(Expression& made, std::size_t start, std::string_view letters)
      : made_(made), text_(made.rule_), at_(start), letters_(letters) {}

  void run() {
    choice();
    if (skip_spaces() == text_.size()) return;
    made_.reject(at_, text_[at_] == '=' ? "equality is written ==" : "expected an operator");
  }

 private:
  using enum Operator;
  struct Infix {
    std::string_view sign;
    int level;  // a higher one binds more tightly
    Operator kind;
  };
  // A sign comes before those that it begins with.
  static constexpr std::array<Infix, 18> kInfixes{{{"||", 1, kOr},
                                                   {"&&", 2, kAnd},
                                                   {"|", 3, kBitOr},
                                                   {"^", 4, kBitXor},
                                                   {"&", 5, kBitAnd},
                                                   {"==", 6, kEqual},
                                                   {"!=", 6, kUnequal},
                                                   {"<<", 8, kLeft},
                                                   {">>", 8, kRight},
                                                   {"<=", 7, kAtMost},
                                                   {">=", 7, kAtLeast},
                                                   {"<", 7, kLess},
                                                   {">", 7, kMore},
                                                   {"+", 9, kAdd},
                                                   {"-", 9, kSubtract},
                                                   {"*", 10, kMultiply},
                                                   {"/", 10, kDivide},
                                                   {"%", 10, kRemainder}}};

  u32 skip_spaces() { return at_ = std::min(text_.find_first_not_of(" \t\r", at_), text_.size()); }
  bool takes(char sign) {
    const bool is_there = skip_spaces() < text_.size() && text_[at_] == sign;
    at_ += is_there ? 1 : 0;
    return is_there;
  }
  void expect(char sign) {
    if (!takes(sign)) made_.reject(at_, fmt::format("expected '{}'", sign));
  }
  u32 add(const Node& node) {
    made_.nodes_.push_back(node);
    return made_.nodes_.size() - 1;
  }
  u32 number(i64 value) { return add({.kind = kNumber, .number = value}); }

  // Calls parse() one level deeper.
  template <class Parse>
  u32 nested(Parse parse) {
    constexpr int kDeepest = 100;
    if (++depth_ > kDeepest) fail<OverLimit>("a rule is limited to {} levels of nesting", kDeepest);
    const u32 node = parse();
    --depth_;
    return node;
  }

  u32 choice() {
    return nested([&] {
      const u32 condition = infix(1);
      if (!takes('?')) return condition;
      const u32 first = choice();
      expect(':');
      const u32 second = choice();
      return add({kChoice, 0, first, second, condition});
    });
  }

  u32 infix(int least_level) {
    int last_level = 0;
    for (u32 left = operand();;) {
      const u32 column = skip_spaces();
      const auto* const found = std::ranges::find_if(
          kInfixes, [&](const Infix& each) { return text_.substr(at_).starts_with(each.sign); });
      if (found == kInfixes.end() || found->level < least_level) return left;
      at_ += found->sign.size();
      const u32 right = infix(found->level + 1);
      if (found->kind >= kEqual && found->level == last_level)
        made_.doubt_ =
            "comparisons do not chain: a < b < c compares 0 or 1 with c. Join them with &&";
      if (found->kind == kBitXor && trimmed(text_.substr(column + 1)).find_first_of("23") == 0)
        made_.doubt_ = "^ is exclusive or, and not a power";
      last_level = found->level;
      left = add({found->kind, column, left, right});
    }
  }

  // A prefix is an infix after a constant.
  u32 operand() {
    const u32 column = skip_spaces();
    for (const auto& [sign, kind, constant] :
         {std::tuple('-', kSubtract, 0), {'+', kAdd, 0}, {'!', kEqual, 0}, {'~', kBitXor, -1}})
      if (takes(sign))
        return add({kind, column, number(constant), nested([&] { return operand(); })});
    if (takes('(')) {
      const u32 inside = choice();
      expect(')');
      return inside;
    }
    while (at_ < text_.size() &&
           (std::isalnum(static_cast<u8>(text_[at_])) != 0 || text_[at_] == '_'))
      ++at_;
    const std::string_view word = text_.substr(column, at_ - column);
    if (word.empty()) made_.reject(column, "expected a number, a name or '('");
    if (!is_digits(word)) return named(word, column);
    i64 value = 0;
    if (std::from_chars(word.begin(), word.end(), value).ec != std::errc())
      made_.reject(column, "the number is past 2^63-1");
    return number(value);
  }

  u32 named(std::string_view word, u32 column) {
    const bool is_reach = letters_.empty();
    if (word.size() == 1)
      if (const std::size_t place = (is_reach ? "x" : letters_).find(word[0]); place != word.npos)
        return add({.kind = kArgument, .number = static_cast<i64>(place)});
    if (is_reach && (word == "size" || word == "sum"))
      return add({word == "sum" ? kSum : kSize, column});
    const bool takes_one = word == "abs" || (is_reach && word == "count");
    if (!takes_one && word != "min" && word != "max")
      made_.reject(column, fmt::format("{} is unknown; the names here are {}, abs, min and max",
                                       in_quotes(word),
                                       is_reach ? "x, size, sum, count"
                                                : fmt::to_string(fmt::join(letters_, ", "))));
    expect('(');
    u32 node = choice();
    if (takes_one) node = add({word == "abs" ? kAbs : kCount, column, node});
    if (!takes_one) expect(',');
    for (bool goes_on = !takes_one; goes_on; goes_on = takes(','))
      node = add({word == "min" ? kMin : kMax, column, node, choice()});
    expect(')');
    return node;
  }

  Expression& made_;
  std::string_view text_;
  u32 at_;
  std::string_view letters_;
  int depth_ = 0;
};

Expression::Expression(std::string rule, std::size_t start, std::string_view letters)
    : rule_(std::move(rule)) {
  constexpr std::size_t kLongest = 5000;
  if (rule_.size() > kLongest) fail<OverLimit>("a rule is limited to {} characters", kLongest);
  Parser(*this, start, letters).run();
}

void Expression::reject(u32 column, std::string_view cause) const {
  fail<BadInput>("the rule {}, column {}: {}", in_quotes(rule_), column + 1, cause);
}

i64 Expression::value_of(u32 place, std::span<const i64> arguments) const {
  using enum Operator;
  const Node& node = nodes_[place];
  const auto of = [&](u32 operand) { return value_of(operand, arguments); };
  switch (node.kind) {
    case kNumber:
      return node.number;
    case kArgument:
      return arguments[node.number];
    case kSize:
      return std::ssize(arguments) - 1;
    case kSum: {
      i64 sum = 0;
      for (const i64 value : arguments.subspan(1))
        sum = combined({kAdd, node.column}, sum, value, arguments);
      return sum;
    }
    case kCount:
      return std::ranges::count(arguments.subspan(1), of(node.left));
    case kChoice:
      return of(of(node.number) != 0 ? node.left : node.right);
    case kAnd:
      return of(node.left) != 0 && of(node.right) != 0 ? 1 : 0;
    case kOr:
      return of(node.left) != 0 || of(node.right) != 0 ? 1 : 0;
    case kAbs: {
      const i64 value = of(node.left);
      return value >= 0 ? value : combined({kSubtract, node.column}, 0, value, arguments);
    }
    default: {
      const i64 left = of(node.left);
      return combined(node, left, of(node.right), arguments);
    }
  }
}

// In 128 bits, where none of these can overflow.
i64 Expression::combined(const Node& node, i64 a, i64 b, std::span<const i64> arguments) const {
  using enum Operator;
  const auto refuse = [&](std::string_view cause) {
    reject(node.column,
           fmt::format("{}, where the window has {}", cause, fmt::join(arguments, " ")));
  };
  if ((node.kind == kDivide || node.kind == kRemainder) && b == 0) refuse("a division by zero");
  if ((node.kind == kLeft || node.kind == kRight) && (b < 0 || b > 63))
    refuse("a shift that is not from 0 to 63");
  const i128 result = [&]() -> i128 {
    // clang-format off
    switch (node.kind) {
      case kMin: return std::min(a, b);
      case kMax: return std::max(a, b);
      case kAdd: return i128{a} + b;
      case kSubtract: return i128{a} - b;
      case kMultiply: return i128{a} * b;
      case kDivide: return i128{a} / b;
      case kRemainder: return i128{a} % b;
      case kLeft: return i128{a} * (i128{1} << b);
      case kRight: return a >> b;
      case kBitAnd: return a & b;
      case kBitOr: return a | b;
      case kBitXor: return a ^ b;
      case kEqual: return a == b;
      case kUnequal: return a != b;
      case kLess: return a < b;
      case kAtMost: return a <= b;
      case kMore: return a > b;
      default: return a >= b;
    }
    // clang-format on
  }();
  if (result != static_cast<i64>(result)) refuse("an overflow past 2^63");
  return static_cast<i64>(result);
}

}  // namespace gridtally::array
