#include <gridtally/lightsout.hpp>

#include "formats/marks.hpp"

namespace gridtally::lightsout {

Lights read_lights(const Input& input, const Run& run) {
  Context context(run);
  TextReader text(input, context);
  const Grid<char> marks =
      read_marks(text, {"0123456789#", "", MarkReader::Rules::Header::kNone}, context);
  Lights lights(marks.rows(), marks.columns());
  for (Index i = 0; i < marks.size(); ++i)
    lights[i] = static_cast<std::int16_t>(marks[i] == '#' ? kMissing : marks[i] - '0');
  return lights;
}

}  // namespace gridtally::lightsout
