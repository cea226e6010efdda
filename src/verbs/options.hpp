// The table of options. A new option is a row here, its name in the list of each verb that takes
// it, and `request.value(kRow)` in that verb. Help, the man page, completion, Python's keywords and
// the page's controls are all made from the rows.
#pragma once

#include "verbs/option.hpp"

namespace gridtally::verbs {

// A row is a name, a placeholder and a type, and then its details.
// clang-format off

// Of every verb.

inline constexpr Typed kJson{"json", "", Flag{},
    {.help = "print one JSON object for each result", .phrase = "JSON", .fronts = kShell}};
inline constexpr Typed kFormat{"format", "NAME", Choice{"text json svg png pdf"},
    {.help = "how to print the answer", .otherwise = "text", .fronts = kShell}};
inline constexpr Typed kOutput{"output", "FILE", Path{},
    {.help = "write there, in the format of its extension", .letter = "o", .fronts = kShell}};
inline constexpr Typed kVerify{"verify", "", Flag{},
    {.help = "compute again by an independent route"}};
inline constexpr Typed kEstimate{"estimate", "", Flag{},
    {.help = "print the method, time and memory, and stop", .fronts = kShell}};
inline constexpr Typed kThreads{"threads", "N", Whole{1, 1 << 20},
    {.help = "by default, the cores that the process may use", .fronts = kShell | kPython}};
inline constexpr Typed kMaxMemory{"max-memory", "SIZE", Bytes{},
    {.help = "such as 4G; by default, most of what the process may use", .phrase = "memory limit",
     .fronts = kShell | kPython}};
inline constexpr Typed kTimeout{"timeout", "TIME", Seconds{},
    {.help = "stop with exit code 3 after this long: seconds, or 10s, 5m, 2h",
     .phrase = "time limit", .fronts = kShell | kPython}};
inline constexpr Typed kSeed{"seed", "S", Seed{}, {.help = "for anything random"}};
inline constexpr Typed kQuiet{"quiet", "", Flag{},
    {.help = "no progress or notes, except that an answer is not verified", .fronts = kShell}};

// Of several families.

inline constexpr Typed kMod{"mod", "M", Whole{1}, {.help = "count modulo M", .phrase = "modulus"}};
inline constexpr Typed kMethod{"method", "NAME", Text{}, {.help = "force one"}};
inline constexpr Typed kLimit{"limit", "N", Whole{}, {.help = "stop after so many"}};
inline constexpr Typed kSamples{"samples", "N", Whole{},
    {.help = "how many", .otherwise = "1", .letter = "n"}};
inline constexpr Typed kWrap{"wrap", "KIND", Choice{"none cylinder torus"},
    {.help = "join left to right, or top to bottom too", .otherwise = "none", .phrase = "wrap"}};
inline constexpr Typed kLattice{"lattice", "NAME", Choice{"square triangle hex cube"},
    {.help = "what the cells are; by default squares, or what the shape implies",
     .phrase = "lattice"}};
inline constexpr Typed kCells{"cells", "CHARS", Text{},
    {.help = "the characters that are open cells; all else is wall",
     .phrase = "characters of open cells"}};
inline constexpr Typed kSkip{"skip", "N", Whole{},
    {.help = "the first N lines are not part of the input", .phrase = "lines to skip",
     .fronts = kShell | kPython}};
inline constexpr Typed kLabels{"labels", "", Flag{},
    {.help = "the first row and the first column are labels", .phrase = "has labels",
     .fronts = kShell | kPython}};
inline constexpr Typed kCellSize{"cell-size", "N", Whole{1, 1 << 20},
    {.help = "in a picture, a cell is a block of N by N pixels", .otherwise = "1",
     .phrase = "cell size", .fronts = kShell | kPython}};
inline constexpr Typed kInvert{"invert", "", Flag{},
    {.help = "in a picture, dark is open", .phrase = "invert", .fronts = kShell | kPython}};
inline constexpr Typed kMany{"many", "", Flag{},
    {.help = "the input holds several; answer each in turn", .phrase = "several inputs",
     .fronts = kShell}};
inline constexpr Typed kExplain{"explain", "", Flag{},
    {.help = "on a small board, show the working before the answer", .phrase = "the working"}};
inline constexpr Typed kWalls{"walls", "PERCENT", Real{0, 100, "%"},
    {.help = "the share of cells that are walls", .otherwise = "20"}};
inline constexpr Typed kCheckpoint{"checkpoint", "DIR", Path{},
    {.help = "save progress there, and resume from it", .phrase = "checkpoint folder",
     .fronts = kShell | kPython}};
inline constexpr Typed kCheckpointEvery{"checkpoint-every", "TIME", Seconds{},
    {.help = "between saves: seconds, or 10s, 5m, 2h", .otherwise = "60",
     .fronts = kShell | kPython}};

// Of tilings.

inline constexpr Typed kPieces{"pieces", "LIST", PieceList{},
    {.help = "such as L3, 2x3, tetrominoes or @FILE, each with an optional supply :N or :A..B; "
             "a minus before one takes it out",
     .otherwise = "domino"}};
inline constexpr Typed kProblem{"problem", "N", Whole{1},
    {.help = "which problem of a BurrTools file, from 1", .phrase = "the problem's number"}};
inline constexpr Typed kClues{"clues", "K", Whole{},
    {.help = "the pieces that are laid in each; by default from all but three to as few as will do",
     .phrase = "number of clues"}};
inline constexpr Typed kCellLength{"cell", "LENGTH", Real{3, 100, "mm"},
    {.help = "of a cell on a booklet's sheet of pieces, as 20mm; by default 20mm, or less if the board needs it",
     .phrase = "a cell's length", .fronts = kShell | kPython}};
inline constexpr Typed kOrient{"orient", "HOW", Choice{"free one-sided fixed"},
    {.help = "how a piece may lie; by default free, and on cubes one-sided"}};
inline constexpr Typed kWeights{"weights", "FILE", Path{},
    {.help = "two grids: the weights of horizontal, then vertical dominoes", .phrase = "weights"}};
inline constexpr Typed kWeight{"weight", "PIECE=W", NamedWeights{},
    {.help = "each copy of that piece weighs W, such as 2, 0.5 or 1/3; it may be repeated",
     .phrase = "a piece's weight"}};
inline constexpr Typed kGiven{"given", "FILE", Path{},
    {.help = "pieces that are laid already: a tiling's JSON, or its text with . for the rest",
     .phrase = "given pieces"}};
inline constexpr Typed kBan{"ban", "FILE", Path{},
    {.help = "placements that may not be used, in the same forms", .phrase = "banned pieces"}};
inline constexpr Typed kGaps{"gaps", "", Flag{},
    {.help = "cells may stay bare", .phrase = "allow gaps"}};
inline constexpr Typed kRule{"rule", "LIST", Choices{{"tatami fault-free|faultfree|fault_free maximal"}},
    {.help = "what a tiling must keep to, with commas between"}};
inline constexpr Typed kDistinct{"distinct", "", Flag{},
    {.help = "up to the turns and flips that keep the whole question",
     .phrase = "up to symmetry"}};
inline constexpr Typed kGroup{"group", "NAME", Choice{"all rotations rectangle"},
    {.help = "distinct up to which of them", .otherwise = "all"}};
inline constexpr Typed kByPiece{"by", "PIECE", Text{},
    {.help = "lines 'k count', by how many of that piece are used", .phrase = "count by a piece"}};
inline constexpr Typed kFrom{"from", "A", Whole{},
    {.help = "the first n", .otherwise = "0", .phrase = "first n"}};
inline constexpr Typed kTo{"to", "B", Whole{0, INT64_MAX - 1},
    {.help = "the last n", .phrase = "last n"}};
inline constexpr Typed kGf{"gf", "", Flag{},
    {.help = "the generating function, for a fixed width", .phrase = "generating function"}};
inline constexpr Typed kRecurrence{"recurrence", "", Flag{},
    {.help = "the linear recurrence, for a fixed width", .phrase = "recurrence"}};
inline constexpr Typed kSignature{"signature", "TEXT", Text{},
    {.help = "prove or refute this recurrence, given as 2,0,-1 or as a(n) = 2*a(n-1) - a(n-3)"}};
inline constexpr Typed kGrowth{"growth", "", Flag{},
    {.help = "the growth constant, numerically, for a fixed width", .phrase = "growth constant"}};
inline constexpr Typed kMinima{"min", "", Flag{}, {.help = "the terms are those of the verb min"}};
inline constexpr Typed kMaxima{"max", "", Flag{}, {.help = "the terms are those of the verb max"}};
inline constexpr Typed kAppend{"append", "", Flag{},
    {.help = "keep the terms of the output file, check them, and go on", .phrase = "append",
     .fronts = kShell}};
inline constexpr Typed kSeriesFormat = kFormat.with(Choice{"text json svg png pdf data oeis"});
inline constexpr Typed kLog{"log", "", Flag{},
    {.help = "the natural logarithm, to 1e-9 of its size", .phrase = "logarithm"}};
inline constexpr Typed kHeights{"heights", "", Flag{},
    {.help = "for dominoes and lozenges: the height at each corner", .phrase = "heights"}};
inline constexpr Typed kFractions{"exact", "", Flag{}, {.help = "as fractions"}};

// Of lamps.

inline constexpr Typed kReach{"reach", "KIND", Text{"rook bishop queen neighbours king knight"},
    {.help = "what a lamp lights, as leaper:A,B, steps:N, @FILE or a name",
     .otherwise = "rook"}};
inline constexpr Typed kRadius{"radius", "N", Whole{},
    {.help = "a ray stops after N cells", .phrase = "radius"}};
inline constexpr Typed kTotal{"total", "", Flag{}, {.help = "a lamp does not light its own cell"}};
inline constexpr Typed kThrough{"through", "", Flag{},
    {.help = "walls take no lamp and need no light, but rays pass them"}};
inline constexpr Typed kLamps{"lamps", "N", Whole{},
    {.help = "only placements of exactly N lamps"}};
inline constexpr Typed kChance{"p", "CHANCE", Real{0, 1},
    {.help = "that a cell holds a lamp", .otherwise = "0.5"}};
inline constexpr Typed kApart{"apart", "", Flag{}, {.help = "no lamp lights another"}};
inline constexpr Typed kPartial{"partial", "", Flag{}, {.help = "cells may stay dark"}};
inline constexpr Typed kByLamps{"by", "lamps", Choice{"lamps"}, {.help = "lines 'k count'"}};
inline constexpr Typed kFewestLamps{"fewest", "", Flag{},
    {.help = "only the placements with the fewest lamps"}};
inline constexpr Typed kMostLamps{"most", "", Flag{},
    {.help = "only the placements with the most lamps"}};
inline constexpr Typed kLampWeight{"weight", "W", Weight{},
    {.help = "each lamp weighs W, such as 2, 0.5 or 1/3", .otherwise = "1",
     .phrase = "a lamp's weight"}};
inline constexpr Typed kChanceOf{"of", "WHAT", Choice{"light lamps"},
    {.help = "light on the cell, or a lamp on it in the placements that count counts",
     .otherwise = "light"}};

// Of paths.

inline constexpr Typed kStart{"start", "CELL", Text{},
    {.help = "an end is there: row,column from 0 or negative from the far side, or nw, ne, sw or se"}};
inline constexpr Typed kEnd{"end", "CELL", Text{}, {.help = "another end is there"}};
inline constexpr Typed kVia{"via", "CELL", Lines{},
    {.help = "that cell is visited; it may be repeated"}};
inline constexpr Typed kLoop{"loop", "", Flag{}, {.help = "one closed loop"}};
inline constexpr Typed kLoops{"loops", "", Flag{}, {.help = "one or more loops that share no cell"}};
inline constexpr Typed kAllCells{"all-cells", "", Flag{}, {.help = "every open cell is visited"}};
inline constexpr Typed kMoves{"reach", "KIND", Text{"neighbours king knight"},
    {.help = "the moves, as leaper:A,B or a name", .otherwise = "neighbours"}};
inline constexpr Typed kLength{"length", "N", Whole{}, {.help = "exactly N cells are visited"}};
inline constexpr Typed kByLength{"by", "WHAT", Choice{"length loops"}, {.help = "lines 'k count'"}};
inline constexpr Typed kPathWeights{"weight", "WHAT=W",
    NamedWeights{"a name and its weight, as in length=0.5 or loops=2"},
    {.help = "length=W for each cell that is visited, or loops=W for each loop; it may be repeated"}};
inline constexpr Typed kScores{"scores", "FILE", Path{},
    {.help = "a whole number for each cell, to add up in place of the length", .phrase = "scores"}};

// Of arrays.

inline constexpr Typed kValues{"values", "LIST", Text{},
    {.help = "of a cell: a range, or a list with commas", .otherwise = "0..1"}};
inline constexpr Typed kWhere{"where", "RULE", Lines{},
    {.help = "'WINDOW: EXPRESSION', which must hold wherever the window lies; it may be repeated"}};
inline constexpr Typed kScore{"score", "RULE", Lines{},
    {.help = "'WINDOW: EXPRESSION', whose sum over all its places is the score; it may be repeated",
     .phrase = "a rule for the score"}};
inline constexpr Typed kScoreIs{"score-is", "N", Whole{-INT64_MAX},
    {.help = "only the arrays with that score"}};
inline constexpr Typed kFirst{"first", "V", Whole{-INT64_MAX},
    {.help = "the value of the first open cell"}};
inline constexpr Typed kRenaming{"up-to-renaming", "", Flag{},
    {.help = "arrays that differ only in the names of their values are one"}};
inline constexpr Typed kByScore{"by", "score", Choice{"score"}, {.help = "lines 'k count'"}};
inline constexpr Typed kScoreWeight{"weight", "score=W", NamedWeights{"a weight, as in score=2"},
    {.help = "an array weighs W to the power of its score"}};

// Of exact covers.

inline constexpr Typed kByOptions{"by", "options", Choice{"options"}, {.help = "lines 'k count'"}};

// Of Akari.

inline constexpr Typed kSymmetry{"symmetry", "KIND", Choice{"rotate2 none rotate4 mirror"},
    {.help = "of the walls", .otherwise = "rotate2", .phrase = "symmetry"}};
inline constexpr Typed kDifficulty{"difficulty", "LEVEL", Choice{"easy medium hard"},
    {.help = "by the deductions that it takes", .otherwise = "easy"}};
inline constexpr Typed kBooklet{"booklet", "", Flag{},
    {.help = "numbered puzzles in pages to print, with the solutions apart", .phrase = "booklet",
     .fronts = kShell}};

// Of sprayers.

inline constexpr Whole kCellValue{-1'000'000'000'000'000'000, 1'000'000'000'000'000'000};
inline constexpr Typed kBase{"base", "B", kCellValue,
    {.help = "every cell's value before spraying", .otherwise = "0", .phrase = "base"}};
inline constexpr Typed kStrengths{"range", "A..B", Range{kCellValue},
    {.help = "the strengths allowed", .otherwise = "-1..1", .phrase = "range of strengths"}};
inline constexpr Typed kSources{"sources", "K", Whole{}, {.help = "exactly K strengths are not 0"}};
inline constexpr Typed kForced{"forced", "", Flag{},
    {.help = "print ? where the plans that fit differ", .phrase = "what is forced"}};

// Of Lights Out.

inline constexpr Typed kStates{"states", "K", Whole{2, INT16_MAX},
    {.help = "the states of a cell", .otherwise = "2", .phrase = "number of states"}};
inline constexpr Typed kPressReach{"reach", "KIND", Text{"neighbours lines bishop queen king knight"},
    {.help = "what a press changes, as leaper:A,B, steps:N, @FILE or a name",
     .otherwise = "neighbours"}};
inline constexpr Typed kPresses{"presses", "K", Whole{},
    {.help = "the length of the shortest solution"}};
inline constexpr Typed kLit{"lit", "CHARS", Text{},
    {.help = "the characters that are 1; all else is 0", .phrase = "characters of lit cells"}};
inline constexpr Typed kFewest{"min", "", Flag{}, {.help = "the fewest presses"}};

// Of the judges.

inline constexpr Typed kValidate{"validate", "", Flag{},
    {.help = "accept only the exact format, within the contest's limits"}};
inline constexpr Typed kGenerate{"generate", "", Flag{}, {.help = "print a random valid test"}};
inline constexpr Typed kSize{"size", "N", Whole{1, 1'000'000'000'000'000'000},
    {.help = "the limit on a side", .phrase = "longest side"}};
inline constexpr Typed kCases{"cases", "T", Whole{1, 100'000},
    {.help = "a file has up to T tests, under a line with their number",
     .phrase = "most tests in a file"}};
inline constexpr Typed kAsk{"ask", "QUESTION", Text{},
    {.help = "a family, a verb and its options, as in a command without its board",
     .phrase = "the question"}};
inline constexpr Typed kStress{"stress", "COMMAND", Text{},
    {.help = "run this solution on generated tests, and shrink the first that it fails",
     .fronts = kShell}};
inline constexpr Typed kTimeLimit{"time-limit", "TIME", Seconds{},
    {.help = "of that solution, for each test", .otherwise = "2", .fronts = kShell}};
inline constexpr Typed kCheck{"check", "INPUT OUTPUT", Lines{},
    {.help = "exit 0 if the second file is a right answer to the first, and else say why not",
     .fronts = kShell}};
inline constexpr Typed kPackage{"package", "DIR", Path{},
    {.help = "write the problem in the ICPC package format, to a folder or to FILE.zip",
     .fronts = kShell}};
inline constexpr Typed kKind{"kind", "KIND", Choice{"random tiny thin largest extreme"},
    {.help = "of a generated test", .otherwise = "random", .phrase = "kind of test"}};

// Of boards.

inline constexpr Typed kTileable{"tileable", "", Flag{},
    {.help = "a board that the pieces tile", .phrase = "tileable"}};

// clang-format on

}  // namespace gridtally::verbs
