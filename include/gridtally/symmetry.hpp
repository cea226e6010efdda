// Answers up to symmetry.
#pragma once

namespace gridtally {

/// The turns and flips up to which answers are told apart. Only those that keep the whole question
/// take part. Those of kRectangle keep rows as rows.
enum class Group { kNone, kRotations, kRectangle, kAll };

}  // namespace gridtally
