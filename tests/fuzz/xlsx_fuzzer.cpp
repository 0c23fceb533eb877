// Random bytes are never a zip, so they go into one. Form feeds part them into the sheet, the shared strings
// and the styles.
#include <array>
#include <format>
#include <ranges>

#include "core/io/excel/excel.hpp"
#include "core/io/excel/zip_writer.hpp"
#include "tests/fuzz/file_fuzzer.hpp"

namespace {

constexpr std::string_view kRelations = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
constexpr std::array kFuzzedParts{"worksheet", "sharedStrings", "styles"};

// Each part is named for its type.
std::string relationsTo(std::span<const char* const> parts) {
  std::string xml = R"(<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">)";
  for (const char* part : parts)
    xml += std::format(R"(<Relationship Id="{0}" Target="{0}" Type="{1}/{0}"/>)", part, kRelations);
  return xml + "</Relationships>";
}

}  // namespace

void tenon::test::fuzz(std::string_view bytes) {
  std::vector parts{
      excel::zipPartOf("_rels/.rels", relationsTo(std::array{"officeDocument"})),
      excel::zipPartOf(
          "officeDocument",
          std::format(
              R"(<workbook xmlns:r="{}"><sheets><sheet name="S" r:id="worksheet"/></sheets></workbook>)",
              kRelations))};
  std::size_t count = 0;
  for (const auto [name, xml] : std::views::zip(kFuzzedParts, std::views::split(bytes, '\f'))) {
    parts.push_back(excel::zipPartOf(name, {xml.begin(), xml.end()}));
    ++count;
  }
  parts.push_back(
      excel::zipPartOf("_rels/officeDocument.rels", relationsTo(std::span(kFuzzedParts).first(count))));
  AtomicFile file(fuzzedFile());
  excel::writeZip(parts, file);
  file.commit();
  fuzzedRows(excelTables({}));
}
