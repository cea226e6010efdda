// A rule is evaluated once for all values of its window, and once more for each other way in which
// the window lies, as at an edge. What is left of the way that it was written is then taken out:
// "a cell's neighbours are all 0 if it is 1" becomes the same pairs as "no two 1s side by side".
#include "family/array/factors.hpp"

#include <algorithm>
#include <numeric>
#include <set>
#include <unordered_map>

namespace gridtally::array {
namespace {

// A function of the variables at some places of a scope.
struct Piece {
  std::vector<u32> places;
  Edge function;
};

// `places` has the place in the scope of each of the window's arguments.
class Tabulator {
 public:
  Tabulator(const Placed& rule, const std::vector<u32>& places, std::span<const i64> values,
            Diagrams& diagrams)
      : rule_(rule),
        places_(places),
        values_(values),
        diagrams_(diagrams),
        chosen_(std::ranges::max(places) + 1),
        arguments_(places.size()) {}

  // Of the variables from this place on. For a reach, only the multiset so far matters.
  Edge from(u32 place) {
    if (!rule_.window.is_reach()) return afresh(place);
    std::string key(1, places_[0] < place ? chosen_[places_[0]] : '\0');
    for (const u32 own : std::span(places_).subspan(1))
      if (own < place) key.push_back(chosen_[own]);
    std::sort(key.begin() + 1, key.end());
    key.push_back(static_cast<char>(place));
    if (const auto known = known_.find(key); known != known_.end()) return known->second;
    return known_[key] = afresh(place);
  }

 private:
  Edge afresh(u32 place) {
    if (place == chosen_.size()) return evaluated();
    std::vector<Edge> children;
    children.reserve(values_.size());
    for (std::size_t value = 0; value < values_.size(); ++value) {
      chosen_[place] = static_cast<char>(value);
      children.push_back(from(place + 1));
    }
    return diagrams_.of(std::move(children));
  }

  Edge evaluated() {
    constexpr i64 kLargestScore = 1'000'000'000;  // so that no sum on any board overflows
    for (std::size_t i = 0; i < places_.size(); ++i)
      arguments_[i] = values_[static_cast<u8>(chosen_[places_[i]])];
    const i64 result = rule_.window(arguments_);
    if (!rule_.is_score) return {result != 0 ? Edge::kEnd : Edge::kForbidden};
    if (result < -kLargestScore || result > kLargestScore)
      fail<OverLimit>("a window's score is limited to 10^9 in size, and one is {}", result);
    return {Edge::kEnd, result};
  }

  const Placed& rule_;
  const std::vector<u32>& places_;
  std::span<const i64> values_;
  Diagrams& diagrams_;
  std::vector<char> chosen_;  // places among the values
  std::vector<i64> arguments_;
  std::unordered_map<std::string, Edge> known_;
};

// Guesses the pairs that a function is made of, and keeps them if they give it back.
class Splitter {
 public:
  Splitter(Edge whole, u32 size, Diagrams& diagrams)
      : whole_(whole), size_(size), diagrams_(diagrams), values_(diagrams.values()) {}

  std::optional<std::vector<Piece>> run(bool is_score) && {
    if (is_score)
      guess_scores();
    else if (!guess_bans())
      return {};
    Edge sum = diagrams_.nothing(size_);
    for (const Piece& piece : pieces_)
      sum = diagrams_.both(sum, diagrams_.widened(piece.function, piece.places, size_));
    return sum == whole_ ? std::optional(std::move(pieces_)) : std::nullopt;
  }

 private:
  // `at(a, b)` is the function for those two values.
  template <class At>
  void add_pair(u32 first, u32 second, At at) {
    std::vector<Edge> rows;
    for (Index a = 0; a < values_; ++a) {
      std::vector<Edge> row;
      for (Index b = 0; b < values_; ++b) row.push_back(at(a, b));
      rows.push_back(diagrams_.of(std::move(row)));
    }
    if (const Edge pair = diagrams_.of(std::move(rows)); pair != diagrams_.nothing(2))
      pieces_.push_back({{first, second}, pair});
  }

  // Where all other variables have the first value.
  i64 score_at(u32 first, Index a, u32 second, Index b) const {
    Edge rest = whole_;
    for (u32 place = 0; place < size_; ++place)
      rest = diagrams_.after(rest, place == first ? a : place == second ? b : 0);
    return rest.score;
  }

  // Möbius inversion, as far as pairs.
  void guess_scores() {
    const i64 base = score_at(0, 0, 0, 0);
    pieces_.push_back({{}, {Edge::kEnd, base}});
    for (u32 first = 0; first < size_; ++first) {
      std::vector<Edge> own;
      for (Index a = 0; a < values_; ++a)
        own.push_back({Edge::kEnd, score_at(first, a, first, a) - base});
      pieces_.push_back({{first}, diagrams_.of(std::move(own))});
      for (u32 second = first + 1; second < size_; ++second)
        add_pair(first, second, [&](Index a, Index b) {
          return Edge{Edge::kEnd, score_at(first, a, second, b) - score_at(first, a, second, 0) -
                                      score_at(first, 0, second, b) + base};
        });
    }
  }

  // Two values are banned if no allowed row has both. False if the diagram is too large to be worth
  // looking through.
  bool guess_bans() {
    constexpr Index kMostWork = 1 << 22;
    Index work = 0;
    std::set<u32> before{whole_.node};
    for (u32 first = 0; first < size_; ++first) {
      std::set<std::pair<Index, u32>> ways;  // a value of the first, and a node after it
      for (const u32 node : std::exchange(before, {}))
        for (Index a = 0; a < values_; ++a)
          if (const Edge next = diagrams_.after({node}, a); next.is_allowed())
            ways.emplace(a, *before.insert(next.node).first);
      std::vector<Edge> own(values_);
      for (const auto& [a, node] : ways) own[a] = {Edge::kEnd};
      pieces_.push_back({{first}, diagrams_.of(own)});
      for (u32 second = first + 1; second < size_; ++second) {
        if (work += std::ssize(ways) * values_; work > kMostWork) return false;
        std::vector<bool> occurs(values_ * values_), has_second(values_);
        for (const auto& [a, node] : std::exchange(ways, {}))
          for (Index b = 0; b < values_; ++b)
            if (const Edge next = diagrams_.after({node}, b); next.is_allowed()) {
              occurs[a * values_ + b] = has_second[b] = true;
              ways.emplace(a, next.node);
            }
        add_pair(first, second, [&](Index a, Index b) {
          const bool is_banned = !occurs[a * values_ + b] && own[a].is_allowed() && has_second[b];
          return Edge{is_banned ? Edge::kForbidden : Edge::kEnd};
        });
      }
    }
    return true;
  }

  Edge whole_;
  u32 size_;
  Diagrams& diagrams_;
  Index values_;
  std::vector<Piece> pieces_;
};

std::vector<Piece> pieces_of(const Placed& rule, const std::vector<u32>& places,
                             std::span<const i64> values, Split split, Diagrams& diagrams) {
  Piece whole{std::vector<u32>(std::ranges::max(places) + 1),
              Tabulator(rule, places, values, diagrams).from(0)};
  std::iota(whole.places.begin(), whole.places.end(), 0);
  if (split == Split::kNever || whole.places.size() <= 2 || !whole.function.is_allowed())
    return {whole};
  std::vector<Piece> pieces = Splitter(whole.function, whole.places.size(), diagrams)
                                  .run(rule.is_score)
                                  .value_or(std::vector{whole});
  i64 least = 0;
  for (const Piece& piece : pieces) least += piece.function.score;
  if (split == Split::kIfLeastIsKept && least != whole.function.score) return {whole};
  return pieces;
}

}  // namespace

Factors factors_of(std::span<const Placed> rules, std::span<const u32> variables,
                   std::span<const i64> values, Split split, Diagrams& diagrams) {
  Factors factors;
  const auto add = [&](const Scope& scope, Edge function) {
    const Edge nothing = diagrams.nothing(std::ssize(scope));
    const auto [entry, is_new] = factors.nodes.try_emplace(scope, nothing.node);
    const Edge sum = diagrams.both({entry->second}, function);
    factors.constant = sum.is_allowed() ? factors.constant.plus(sum.score) : Edge();
    entry->second = sum.node;
    if (sum.node == nothing.node || scope.empty()) factors.nodes.erase(entry);
  };
  for (const Placed& rule : rules) {
    std::map<std::vector<u32>, std::vector<Piece>> known;  // by how the window lies
    Scope scope, own;
    std::vector<u32> places;
    for (Index i = 0; i < rule.places.size(); ++i) {
      places.clear();
      for (const u32 cell : rule.places[i]) places.push_back(variables[cell]);
      std::ranges::sort(scope = places);
      scope.erase(std::unique(scope.begin(), scope.end()), scope.end());
      for (u32& place : places) place = std::ranges::lower_bound(scope, place) - scope.begin();
      if (rule.window.is_reach()) std::sort(places.begin() + 1, places.end());
      if (!known.contains(places)) known[places] = pieces_of(rule, places, values, split, diagrams);
      for (const Piece& piece : known[places]) {
        own.clear();
        for (const u32 place : piece.places) own.push_back(scope[place]);
        add(own, piece.function);
      }
      diagrams.spend(100);
    }
  }
  return factors;
}

}  // namespace gridtally::array
