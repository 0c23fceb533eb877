// The input's last byte chooses the options.
#include <array>

#include "tests/fuzz/file_fuzzer.hpp"

void tenon::test::fuzz(std::string_view bytes) {
  static const auto kOptions = std::to_array<CsvOptions>(
      {{},
       {},
       {.skipFooter = 1, .types = {Type::Double}},
       {.comment = "#", .hasHeader = false, .decimal = ','},
       {.skipsSpaces = true, .hasHeader = false, .names = {{0, "a"}, {2, "b"}}, .nullWords = {{"x"}}},
       {.skippedLines = {0, 2}, .thousands = ".", .types = {Type::Int}},
       {.delimiter = ' ', .keepsUsualNulls = false}});
  if (bytes.empty()) return;
  const CsvOptions& options = kOptions[static_cast<unsigned char>(bytes.back()) % kOptions.size()];
  fuzzTextReader(bytes.substr(0, bytes.size() - 1),
                 [&](const TextFile& file) { return makeCsvReader(file, options); });
}
