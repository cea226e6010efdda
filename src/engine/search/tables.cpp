#include "engine/search/tables.hpp"

#include "base/tuning.hpp"

#include <bit>

namespace gridtally::cover::backtrack {
namespace {

using Field = Tables::Field;

void put(std::span<u64> words, u32 bit, u64 value) { words[bit / 64] |= value << bit % 64; }
bool has_bit(const Tables::Words& words, u32 bit) { return (words[bit / 64] >> bit % 64 & 1) != 0; }

// By column: no solution meets it more often, since it has one option for each first column.
std::vector<Index> ceilings_of(const Matrix& matrix) {
  std::vector<Index> ceilings(matrix.columns());
  std::vector<Index> most_here(matrix.columns());
  for (u32 first = 0; first < matrix.leading; ++first) {
    std::ranges::fill(most_here, 0);
    for (u32 option = matrix.first_option[first]; option < matrix.first_option[first + 1]; ++option)
      for_each_distinct(matrix.options[option], [&](u32 column, i32 times) {
        most_here[column] = std::max<Index>(most_here[column], times);
      });
    std::ranges::transform(ceilings, most_here, ceilings.begin(), std::plus());
  }
  return ceilings;
}

// By column. Nothing if one does not fit a byte. The bit after the leading columns stays 0, so that
// the search for the first bare one ends there.
std::optional<std::vector<Field>> fields_of(const Matrix& matrix) {
  const std::vector<Index> ceilings = ceilings_of(matrix);
  std::vector<Field> fields;
  u32 next = 0;
  for (u32 column = 0; column < matrix.columns(); ++column) {
    const auto [least, most] = matrix.ranges[column];
    Field field{.least = least, .most = std::min(most, std::max(ceilings[column], least))};
    field.is_flag = least == 1 && most == kMany;
    if (field.is_flag) field.most = 1;
    field.is_colour = !matrix.colours.empty() && matrix.ranges[column].is_coloured();
    if (field.is_colour) field.most = matrix.highest_colours[column] + 1;
    if (field.most >= Tables::kByteValues) return {};
    field.width = std::max<u32>(std::bit_width(static_cast<u64>(field.most)), 1);
    if (column == matrix.leading) ++next;
    if (next % 8 + field.width > 8) next = round_up(next, 8);
    field.bit = next;
    next += field.width;
    fields.push_back(field);
  }
  return fields;
}

void add_steps(const Matrix& matrix, std::span<const Field> fields, Tables& tables) {
  tables.steps.resize(2 * tables.words * matrix.options.size());
  for (Index option = 0; option < matrix.options.size(); ++option) {
    const auto step = std::span(tables.steps).subspan(2 * tables.words * option);
    for_each_distinct(matrix.options[option], [&](u32 column, i32 times) {
      const Field& field = fields[column];
      if (field.is_flag)
        put(step.subspan(tables.words), field.bit, 1);
      else if (field.is_colour)
        put(step.subspan(tables.words), field.bit, matrix.colour(option, column) + 1);
      else
        put(step, field.bit, times);
    });
  }
}

void add_dues(const Matrix& matrix, std::span<const Field> fields, Tables& tables) {
  std::vector<u32> due_from(matrix.columns());
  for (Index option = 0; option < matrix.options.size(); ++option)
    for (const u32 column : matrix.options[option])
      due_from[column] = matrix.options[option][0] + 1;
  tables.dues.resize(2 * tables.words * (matrix.leading + 1));
  for (u32 column = matrix.leading; column < matrix.columns(); ++column) {
    const Field& field = fields[column];
    if (field.least == 0) continue;
    if (field.least < field.most) {
      tables.loose.push_back(field);
      continue;
    }
    for (u32 first = due_from[column]; first <= matrix.leading; ++first) {
      const auto due = std::span(tables.dues).subspan(2 * tables.words * first);
      put(due, field.bit, (1 << field.width) - 1);
      put(due.subspan(tables.words), field.bit, field.least);
    }
  }
}

struct Members {
  u32 begin, end;  // options
};

std::vector<Members> add_groups(const Matrix& matrix, Tables& tables) {
  std::vector<Members> members(matrix.leading);
  tables.groups.resize(matrix.leading);
  for (u32 column = 0; column < matrix.leading; ++column) {
    const u32 end = matrix.first_option[column + 1];
    u32 group = column;
    for (u32 begin = matrix.first_option[column];; begin += 64) {
      tables.groups[group].first_option = begin;
      members[group] = {begin, std::min(begin + 64, end)};
      if (begin + 64 >= end) break;
      tables.groups[group].next = tables.groups.size();
      group = tables.groups.size();
      tables.groups.emplace_back();
      members.emplace_back();
    }
  }
  return members;
}

// The bytes on which it depends whether these options fit, a bit for each. Never none.
u64 telling_bytes(const Matrix& matrix, std::span<const Field> fields, Members members) {
  u64 bytes = 0;
  for (u32 option = members.begin; option < members.end; ++option)
    for (const u32 column : matrix.options[option].subspan(1))
      if (!fields[column].is_flag) bytes |= u64{1} << fields[column].bit / 8;
  return bytes == 0 ? 1 : bytes;
}

// A table is built up a field at a time, from the lowest: the entries so far are repeated for each
// value of the next field, less the options that this value bars.
void fill_table(const Matrix& matrix, std::span<const Field> fields, Members members, u32 byte,
                std::span<u64> table) {
  // By a field's first bit and value. A field of w bits is followed by w - 1 unused rows.
  std::array<std::vector<u64>, 8> barred;
  for (u32 option = members.begin; option < members.end; ++option)
    for_each_distinct(matrix.options[option].subspan(1), [&](u32 column, i32 times) {
      const Field& field = fields[column];
      if (field.bit / 8 != byte || field.is_flag) return;
      std::vector<u64>& by_value = barred[field.bit % 8];
      by_value.resize(1 << field.width);
      const u32 colour = field.is_colour ? matrix.colour(option, column) : kNoColour;
      for (Index value = 1; value < std::ssize(by_value); ++value)
        if (!field.admits(value, times, colour))
          by_value[value] |= u64{1} << (option - members.begin);
    });
  const u32 options = members.end - members.begin;
  table[0] = options == 0 ? 0 : ~u64{0} >> (64 - options);
  for (std::size_t size = 1; size < table.size();) {
    std::vector<u64>& by_value = barred[std::countr_zero(size)];
    if (by_value.empty()) by_value.resize(2);
    for (std::size_t value = 1; value < by_value.size(); ++value)
      for (std::size_t low = 0; low < size; ++low)
        table[value * size + low] = table[low] & ~by_value[value];
    size *= by_value.size();
  }
}

void add_partners(const Matrix& matrix, Tables& tables) {
  std::array<Tables::Partners, 64> all;
  std::array<Index, 64> pairs{};
  for (u32 column = 0; column < matrix.leading; ++column)
    for (const u32 other : matrix.neighbours[column]) {
      if (other <= column || other - column >= 64) continue;
      all[other - column].distance = other - column;
      put(all[other - column].lower, column, 1);
      ++pairs[other - column];
    }
  for (Index taken = 0; taken < Tables::kMostDistances; ++taken) {
    const auto commonest = std::ranges::max_element(pairs);
    if (std::exchange(*commonest, 0) > 0) tables.partners.push_back(all[commonest - pairs.begin()]);
  }

  // The neighbours are only a hint, so the options have the last word.
  const auto are_partners = [&](u32 one, u32 other) {
    return std::ranges::any_of(tables.partners, [&](const Tables::Partners& those) {
      return std::max(one, other) - std::min(one, other) == static_cast<u32>(those.distance) &&
             other < matrix.leading && has_bit(those.lower, std::min(one, other));
    });
  };
  std::vector<bool> can_do_without(matrix.leading);
  for (Index option = 0; option < matrix.options.size(); ++option) {
    const std::span<const u32> columns = matrix.options[option];
    for (const u32 column : columns)
      if (column < matrix.leading && !can_do_without[column])
        can_do_without[column] =
            std::ranges::none_of(columns, [&](u32 other) { return are_partners(column, other); });
  }
  for (u32 column = 0; column < matrix.leading; ++column)
    if (!can_do_without[column]) put(tables.needs_partner, column, 1);
  if (tables.needs_partner == Tables::Words{}) tables.partners.clear();
}

}  // namespace

std::optional<Tables> Tables::of(const Matrix& matrix, double most_bytes) {
  if (matrix.columns() >= 64 * kMostWords) return {};
  const std::optional<std::vector<Field>> fields = fields_of(matrix);
  if (!fields) return {};
  const u32 bits =
      std::max(fields->empty() ? 0 : fields->back().bit + fields->back().width, matrix.leading + 1);
  Tables tables;
  tables.words = std::bit_ceil<u64>(std::max(ceil_div(bits, 64), tuning().enumerate.least_words));
  if (tables.words > kMostWords) return {};
  tables.leading_words = tables.words == 2 && matrix.leading <= 64 ? 1 : tables.words;

  const std::vector<Members> members = add_groups(matrix, tables);
  std::vector<u64> telling;
  for (const Members& group : members) {
    telling.push_back(telling_bytes(matrix, *fields, group));
    tables.looks = std::max<Index>(tables.looks, std::popcount(telling.back()));
  }
  const Index entries = std::ssize(members) * tables.looks * kByteValues;
  if (1.0 * sizeof(u64) * entries > most_bytes) return {};
  tables.allowed.resize(entries);
  for (std::size_t group = 0; group < members.size(); ++group) {
    u64 bytes = telling[group];
    for (Index look = 0; look < tables.looks; ++look) {
      const u32 byte = std::countr_zero(bytes);
      if (!std::has_single_bit(bytes)) bytes &= bytes - 1;
      fill_table(
          matrix, *fields, members[group], byte,
          std::span(tables.allowed).subspan(tables.byte_of.size() * kByteValues, kByteValues));
      tables.byte_of.push_back(byte);
    }
  }
  add_steps(matrix, *fields, tables);
  add_dues(matrix, *fields, tables);
  add_partners(matrix, tables);
  return tables;
}

}  // namespace gridtally::cover::backtrack
