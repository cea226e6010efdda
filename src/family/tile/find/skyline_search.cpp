// Backtracking spends its time on the ends of hopeless beginnings, and reaches one skyline by many
// orders of the same pieces. A beam does neither. It keeps the most promising skylines of so many
// pieces, each once, and lays one more piece on them all. A skyline promises more if its pieces are
// large, which saves the small ones for the end, and if it has few steps. Whenever a beam dies out,
// one that is twice as broad begins. Backtracking is still there for the proof.
#include "family/tile/find/skyline_search.hpp"

#include "base/pace.hpp"
#include "family/tile/find/skyline.hpp"

#include <numeric>

namespace gridtally::tile {
namespace {

using Built = cover::Outcome<std::vector<Placement>>;

// To try every shape on one skyline.
i64 work_to_extend(const Bricklayer& bricklayer, const Skyline& skyline) {
  constexpr i64 kWorkPerShape = 10;
  return (kWorkPerShape + std::ssize(skyline.runs) / 2) * std::ssize(bricklayer.shapes());
}

class SkylineBacktracking {
 public:
  SkylineBacktracking(std::shared_ptr<const Bricklayer> bricklayer, Context& context)
      : bricklayer_(std::move(bricklayer)),
        context_(context),
        random_(cover::random_for(bricklayer_->floor().problem().seed, 0)),
        levels_(1),
        depth_(bricklayer_->start(levels_[0].skyline) ? 1 : 0) {}

  Built operator()(i64 work) {
    Pace pace(context_);
    for (i64 before = work; depth_ > 0 && work > 0;) {
      pace.spend(1 + std::exchange(before, work) - work);
      if (depth_ == levels_.size()) add_level();
      Level& level = levels_[depth_ - 1];
      if (!level.skyline.valley) return {.found = tiling()};
      if (level.tried == 0) work -= work_to_extend(*bricklayer_, level.skyline);
      if (lay_next(level, levels_[depth_]))
        ++depth_;
      else
        --depth_;
    }
    return {.is_refuted = depth_ == 0};
  }

 private:
  struct Level {
    Skyline skyline;
    bool is_right = false;
    std::size_t tried = 0;  // shapes
    Placement piece;        // the last of those
  };

  void add_level() {
    const Skyline& last = levels_.back().skyline;
    const double each =
        sizeof(Level) + sizeof(Skyline::Run) * last.runs.size() + sizeof(i32) * last.used.size();
    context_.require_memory(2 * each * levels_.size(), "the search");
    levels_.emplace_back();
  }

  bool lay_next(Level& level, Level& below) {
    const std::vector<u32>& shapes = bricklayer_->shapes();
    while (level.tried < shapes.size()) {
      level.piece = bricklayer_->in_corner(level.skyline, shapes[level.tried++], level.is_right);
      if (!bricklayer_->lay(level.skyline, level.piece, below.skyline)) continue;
      below.tried = 0;
      below.is_right = bricklayer_->floor().problem().seed && random_.below(2) == 0;
      return true;
    }
    return false;
  }

  std::vector<Placement> tiling() const {
    std::vector<Placement> laid;
    for (const Level& level : std::span(levels_).first(depth_ - 1)) laid.push_back(level.piece);
    return bricklayer_->tiling_with(laid);
  }

  std::shared_ptr<const Bricklayer> bricklayer_;
  Context& context_;
  Random random_;
  std::vector<Level> levels_;  // those past the depth are kept for their memory
  std::size_t depth_;
};

class SkylineBeam {
 public:
  // A step in the skyline costs as much as `step_percent` of the area of an average shape.
  SkylineBeam(std::shared_ptr<const Bricklayer> bricklayer, i64 step_percent, Context& context)
      : bricklayer_(std::move(bricklayer)),
        problem_(bricklayer_->floor().problem()),
        context_(context),
        random_(cover::random_for(problem_.seed, step_percent)) {
    Index cells = 0;
    for (const Shape& shape : problem_.shapes) cells += std::ssize(shape.cells);
    step_cost_ = step_percent * cells / std::ssize(problem_.shapes);
  }

  Built operator()(i64 work) {
    allowed_ += work;
    Pace pace(context_);
    for (i64 before = work_; work_ < allowed_;) {
      pace.spend(1 + work_ - std::exchange(before, work_));
      if (layer_.empty()) {
        if (!start_again()) return {.is_refuted = true};
      } else if (next_ == layer_.size()) {
        keep_the_best();
      } else if (layer_[next_].skyline.valley) {
        extend(next_++);
      } else {
        return {.found = tiling_at(next_)};
      }
    }
    return {};
  }

 private:
  static constexpr i64 kPerCell = 100;  // merit is in hundredths of a cell
  // A beam that would hold more grows no broader, and only begins again with other luck.
  static constexpr double kMostBytes = 128 << 20;

  struct Move {
    u32 from;  // a place in the layer before
    Placement piece;
  };
  struct Member {
    Skyline skyline;
    i64 cells = 0;       // under its pieces
    u64 stock_hash = 0;  // a sum over them
  };
  struct Candidate {
    i64 merit;
    u64 hash;
    Move move;
  };

  bool start_again() {
    if (!has_outgrown_) breadth_ *= 2;
    salt_ = random_.next();
    moves_.clear();
    held_moves_ = 0;
    layer_.assign(1, {});
    next_ = 0;
    return bricklayer_->start(layer_[0].skyline);
  }

  bool follow(const Move& move, Member& after) const {
    const Member& before = layer_[move.from];
    if (!bricklayer_->lay(before.skyline, move.piece, after.skyline)) return false;
    after.cells = before.cells + std::ssize(problem_.shapes[move.piece.shape].cells);
    after.stock_hash = before.stock_hash + scramble(salt_ + problem_.kind_of[move.piece.shape]);
    return true;
  }

  // On a clear board, a skyline is as good as its mirror image. Two that share a hash by chance
  // lose the beam a member, which does no harm, since a beam proves nothing.
  u64 hash_of(const Member& member) const {
    const std::vector<Skyline::Run>& runs = member.skyline.runs;
    const auto fold = [](u64 hash, const Skyline::Run& run) {
      return scramble(hash + (static_cast<u64>(run.width) << 32) + static_cast<u64>(run.level));
    };
    const u64 forwards = std::accumulate(runs.begin(), runs.end(), member.stock_hash, fold);
    if (!bricklayer_->is_clear()) return forwards;
    return forwards + std::accumulate(runs.rbegin(), runs.rend(), member.stock_hash, fold);
  }

  void extend(u32 place) {
    const Skyline& skyline = layer_[place].skyline;
    work_ += 2 * work_to_extend(*bricklayer_, skyline);
    for (const u32 shape : bricklayer_->shapes()) {
      const Move move{place, bricklayer_->in_corner(skyline, shape, is_right_)};
      if (!follow(move, scratch_)) continue;
      const i64 merit = kPerCell * scratch_.cells - step_cost_ * std::ssize(scratch_.skyline.runs);
      candidates_.push_back({merit, hash_of(scratch_), move});
    }
  }

  void keep_the_best() {
    const auto rank = [](const Candidate& each) {
      return std::tuple(-each.merit, each.hash, each.move.from, each.move.piece.shape);
    };
    const auto are_alike = [](const Candidate& a, const Candidate& b) { return a.hash == b.hash; };
    note_memory();
    std::ranges::sort(candidates_, {}, rank);
    const auto end = std::unique(candidates_.begin(), candidates_.end(), are_alike);
    spare_layer_.resize(std::min(breadth_, end - candidates_.begin()));
    std::vector<Move>& moves = moves_.emplace_back();
    for (Member& member : spare_layer_) {
      moves.push_back(candidates_[moves.size()].move);
      follow(moves.back(), member);
    }
    held_moves_ += std::ssize(moves);
    layer_.swap(spare_layer_);
    candidates_.clear();
    next_ = 0;
    is_right_ = problem_.seed && random_.below(2) == 0;
  }

  void note_memory() {
    const Skyline& sample = layer_[0].skyline;
    const double member = sizeof(Member) + 2 * sizeof(Skyline::Run) * sample.runs.size() +
                          sizeof(i32) * sample.used.size();
    const double bytes = 2 * member * layer_.size() + 2.0 * sizeof(Candidate) * candidates_.size() +
                         sizeof(Move) * held_moves_;
    context_.require_memory(bytes, "the search");
    has_outgrown_ |= 2 * bytes > kMostBytes || breadth_ > INT32_MAX;
  }

  std::vector<Placement> tiling_at(std::size_t place) const {
    std::vector<Placement> laid;
    for (Index layer = std::ssize(moves_) - 1; layer >= 0; --layer) {
      const Move& move = moves_[layer][place];
      laid.push_back(move.piece);
      place = move.from;
    }
    return bricklayer_->tiling_with(laid);
  }

  std::shared_ptr<const Bricklayer> bricklayer_;
  const Problem& problem_;
  Context& context_;
  Random random_;
  i64 step_cost_ = 0;
  i64 work_ = 0;
  i64 allowed_ = 0;
  Index breadth_ = 1;
  bool has_outgrown_ = false;

  u64 salt_ = 0;  // of the hashes, which also break ties
  bool is_right_ = false;
  std::vector<Member> layer_, spare_layer_;
  u32 next_ = 0;  // the members before this one have been extended
  Member scratch_;
  std::vector<Candidate> candidates_;
  std::vector<std::vector<Move>> moves_;  // by layer after the first, and by member
  Index held_moves_ = 0;
};

}  // namespace

std::vector<cover::Racer<std::vector<Placement>>> skyline_racers(const Problem& problem,
                                                                 Context& context) {
  // No one price for a step suits every set of pieces.
  constexpr i64 kDearStep = 100, kCheapStep = 30;
  if (!Bricklayer::takes(problem)) return {};
  context.require_memory(sizeof(u32) * area(problem.board), "the search");
  Floor floor(problem);
  if (!floor.has_all_given()) return {};
  const auto bricklayer = std::make_shared<const Bricklayer>(std::move(floor));
  return {SkylineBeam(bricklayer, kDearStep, context), SkylineBeam(bricklayer, kCheapStep, context),
          SkylineBacktracking(bricklayer, context)};
}

}  // namespace gridtally::tile
