#include "model/classes.hpp"

#include "base/tuning.hpp"

namespace gridtally::cover {
namespace {

double bytes_to_remember(const Solution& solution) {
  constexpr double kMapNode = 96;
  return kMapNode + sizeof(u32) * solution.size();
}

}  // namespace

Classes::Classes(std::vector<Symmetry> symmetries, const Context& context, Filter will_come)
    : symmetries_(std::move(symmetries)),
      will_come_(std::move(will_come)),
      room_(std::min(tuning().search.remembered_class_bytes, context.memory_budget() / 4)) {}

std::optional<Solution> Classes::meet(const Solution& solution) {
  std::vector<Solution> members = members_of(solution);
  Solution least = members[0];
  if (will_come_) std::erase_if(members, std::not_fn(std::cref(will_come_)));
  if (members.size() == 1) return least;
  if (const auto open = to_come_.find(least); open != to_come_.end()) {
    if (--open->second > 0) return {};
    to_come_.erase(open);
    held_ -= bytes_to_remember(least);
    return {};
  }
  is_full_ = is_full_ || held_ + bytes_to_remember(least) > room_;
  if (is_full_) return members[0] == solution ? std::optional(std::move(least)) : std::nullopt;
  to_come_.emplace(least, members.size() - 1);
  held_ += bytes_to_remember(least);
  return least;
}

std::vector<Solution> Classes::members_of(const Solution& solution) const {
  std::vector<Solution> members;
  for (const Symmetry& symmetry : symmetries_) {
    Solution& member = members.emplace_back(solution);
    for (u32& option : member) option = symmetry.options[option];
    std::ranges::sort(member);
  }
  std::ranges::sort(members);
  members.erase(std::unique(members.begin(), members.end()), members.end());
  return members;
}

}  // namespace gridtally::cover
