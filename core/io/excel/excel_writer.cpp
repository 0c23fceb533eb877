#include <algorithm>

#include "core/base/wording.hpp"
#include "core/io/excel/excel.hpp"
#include "core/io/excel/sheet_xml.hpp"
#include "core/io/excel/xml_text.hpp"

namespace tenon {
namespace excel {
namespace {

// Column widths stand before the rows but depend on them, so rows wait in a scratch file until the end.
class WorkbookSink final : public OutputSink {
 public:
  WorkbookSink(Schema schema, const std::filesystem::path& path, std::string sheetName, Diagnostic blame)
      : schema_(std::move(schema)),
        path_(path),
        sheetName_(std::move(sheetName)),
        blame_(std::move(blame)),
        file_(path),
        widths_(schema_.size()) {
    if (schema_.size() > kSheetColumns)
      throw tooLarge("at most " + countOf(kSheetColumns, "column"),
                     "Drop some fields, or write CSV or Parquet.");
    writing([&] {
      scratch_.emplace(platform::File::createScratch(std::filesystem::absolute(path).parent_path()));
    });
    RenderedRows header(schema_);
    header.addHeader();
    append(header);
  }

  std::unique_ptr<Part> newPart(std::size_t /*worker*/) override { return std::make_unique<RowsPart>(*this); }

  void finish(const Workers& workers) override {
    const CellRange table{
        {1, 1}, {static_cast<std::uint32_t>(sheetRows_), static_cast<std::uint32_t>(schema_.size())}};
    const std::string opening = sheetOpening(table, widths_);
    appendXml(sheetClosing(table));
    std::vector<ZipPart> parts = workbookParts(sheetName_, table);
    parts.push_back({std::string(kSheetPart), opening.size() + scratchBytes_,
                     [&](std::uint64_t offset, std::span<char> bytes) {
                       workers.checkStop();
                       const std::size_t copied =
                           offset < opening.size() ? opening.copy(bytes.data(), bytes.size(), offset) : 0;
                       if (copied < bytes.size())
                         scratch_.value().read(offset + copied - opening.size(), bytes.subspan(copied));
                     }});
    writing([&] {
      writeZip(parts, file_);
      file_.close();
    });
    scratch_.reset();
  }

  std::uint64_t rowCount() const override { return sheetRows_ - 1; }
  void commit() override {
    writing([&] { file_.commit(); });
  }

 private:
  class RowsPart final : public Part {
   public:
    explicit RowsPart(WorkbookSink& sink) : sink_(sink), rows_(sink.schema_) {}

    void add(const Batch& batch) override {
      blaming(sink_.blame_, [&] { rows_.add(batch); });
    }
    bool isFull() const override { return rows_.byteCount() >= kFullBytes; }
    void commit() override { sink_.append(rows_); }

   private:
    static constexpr std::size_t kFullBytes = std::size_t{4} << 20U;

    WorkbookSink& sink_;
    RenderedRows rows_;
  };

  void append(const RenderedRows& rows) {
    if (sheetRows_ + rows.rowCount() > kSheetRows)
      throw tooLarge("at most " + countOf(kSheetRows, "row") + ", counting the header",
                     "Filter or combine the rows first, or write CSV or Parquet.");
    appendXml(rows.numberedFrom(sheetRows_ + 1));
    sheetRows_ += rows.rowCount();
    for (std::size_t c = 0; c < widths_.size(); ++c) widths_[c] = std::max(widths_[c], rows.widths()[c]);
  }

  void appendXml(std::string_view xml) {
    writing([&] { scratch_.value().write(scratchBytes_, xml); });
    scratchBytes_ += xml.size();
  }

  template <class Action>
  void writing(Action action) const {
    try {
      blaming(blame_, action);
    } catch (const std::system_error& error) {
      throw Failure(
          blamed({.code = "unwritable-file",
                  .message = "Cannot write " + quote(path_.string()) + ": " + error.code().message() + ".",
                  .remedy = "Make room there for the sheet before it is packed, about ten times the file."},
                 blame_));
    }
  }

  Failure tooLarge(const std::string& limit, std::string remedy) const {
    return Failure(blamed({.code = "too-large-for-excel",
                           .message = "The table does not fit: a sheet in Excel holds " + limit + ".",
                           .remedy = std::move(remedy)},
                          blame_));
  }

  Schema schema_;
  std::filesystem::path path_;
  std::string sheetName_;
  Diagnostic blame_;
  AtomicFile file_;
  std::optional<platform::File> scratch_;
  std::uint64_t scratchBytes_ = 0;
  std::size_t sheetRows_ = 0;
  std::vector<std::size_t> widths_;
};

}  // namespace
}  // namespace excel

bool isSheetName(std::string_view name) {
  constexpr std::size_t kLongestName = 31;
  const auto isForbidden = [](char c) {
    return static_cast<unsigned char>(c) < ' ' || std::string_view("[]:*?/\\").contains(c);
  };
  return !name.empty() && excel::utf16Length(name) <= kLongestName &&
         std::ranges::none_of(name, isForbidden) && !name.starts_with('\'') && !name.ends_with('\'');
}

SinkFactory excelSinks(std::string sheetName) {
  return [sheetName = std::move(sheetName)](const Schema& schema, const std::filesystem::path& path,
                                            const Diagnostic& blame) {
    return blaming(blame,
                   [&] { return std::make_shared<excel::WorkbookSink>(schema, path, sheetName, blame); });
  };
}

}  // namespace tenon
