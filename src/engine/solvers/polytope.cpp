#include "engine/solvers/polytope.hpp"

#include <isl/constraint.h>
#include <isl/ctx.h>
#include <isl/local_space.h>
#include <isl/options.h>
#include <isl/point.h>
#include <isl/set.h>
#include <isl/space.h>
#include <isl/val.h>

#include <condition_variable>
#include <thread>

namespace gridtally {

// isl has no callback, only a flag that ends its work. A thread of ours raises that flag.
class Polytope::Session {
 public:
  Session(u64 most_work, Context& context)
      : context_(context), isl_(isl_ctx_alloc(), isl_ctx_free) {
    if (!isl_) throw std::bad_alloc();
    isl_options_set_on_error(isl(), ISL_ON_ERROR_CONTINUE);
    isl_ctx_set_max_operations(isl(), most_work);
    watcher_ = std::jthread([this](const std::stop_token& closing) { watch(closing); });
  }

  isl_ctx* isl() const { return isl_.get(); }

  // A call that fails returns null, and so does every call that is given that null.
  template <class Object>
  std::shared_ptr<Object> own(Object* made, Object* (*release)(Object*)) const {
    std::shared_ptr<Object> owned(made, release);
    context_.check();
    if (made == nullptr || isl_ctx_last_error(isl()) != isl_error_none) throw OutOfWork();
    return owned;
  }

 private:
  void watch(const std::stop_token& closing) const {
    constexpr auto kInterval = std::chrono::milliseconds(50);
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any alarm;
    while (!closing.stop_requested() && !context_.must_stop())
      alarm.wait_for(lock, closing, kInterval, [] { return false; });
    if (!closing.stop_requested()) isl_ctx_abort(isl());
  }

  Context& context_;
  std::unique_ptr<isl_ctx, void (*)(isl_ctx*)> isl_;
  std::jthread watcher_;
};

Polytope::Polytope(Index dimensions, u64 most_work, Context& context)
    : session_(std::make_shared<Session>(most_work, context)),
      dimensions_(dimensions),
      set_(
          session_->own(isl_basic_set_universe(isl_space_set_alloc(session_->isl(), 0, dimensions)),
                        isl_basic_set_free)) {}

void Polytope::cut(std::span<const u32> coordinates, i64 least, i64 most) {
  // Requires sign * (sum - bound) to be 0, or at least 0.
  const auto require = [&](int sign, i64 bound) {
    isl_local_space* const space = isl_basic_set_get_local_space(set_.get());
    isl_constraint* row = least == most ? isl_constraint_alloc_equality(space)
                                        : isl_constraint_alloc_inequality(space);
    for (const u32 coordinate : coordinates)
      row = isl_constraint_set_coefficient_si(row, isl_dim_set, coordinate, sign);
    row = isl_constraint_set_constant_val(row, isl_val_int_from_si(session_->isl(), -sign * bound));
    set_ = session_->own(isl_basic_set_add_constraint(isl_basic_set_copy(set_.get()), row),
                         isl_basic_set_free);
  };
  require(1, least);
  if (least != most) require(-1, most);
}

std::optional<std::vector<i64>> Polytope::point() const {
  const auto found =
      session_->own(isl_basic_set_sample_point(isl_basic_set_copy(set_.get())), isl_point_free);
  if (isl_point_is_void(found.get()) == isl_bool_true) return {};
  std::vector<i64> values(dimensions_);
  for (Index i = 0; i < dimensions_; ++i) {
    const auto value =
        session_->own(isl_point_get_coordinate_val(found.get(), isl_dim_set, i), isl_val_free);
    values[i] = isl_val_get_num_si(value.get());
  }
  return values;
}

}  // namespace gridtally
