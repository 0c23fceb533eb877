// A text file as a table whose types come from every row.
//
// Opening guesses from the first chunk, and reading checks that guess on every cell that it hands out. So the
// usual run reads the file once, and a wrong guess costs one scan and one restart.
#pragma once

#include <memory>
#include <optional>

#include "core/exec/stream.hpp"
#include "core/io/text/text_reader.hpp"

namespace tenon {

using ReaderFactory = std::function<std::shared_ptr<const TextReader>(const TextFile&)>;

/// Small enough that a chunk, its marks and its output stay in a core's own cache.
inline constexpr std::size_t kChunkBytes = std::size_t{256} << 10U;

/// `encoding` is canonical, or empty if the user gave none.
TableFactory textTables(ReaderFactory makeReader, std::string encoding = {});

class TextTable final : public Table {
 public:
  /// Throws Failure if the first rows are bad.
  TextTable(const TextFile& file, const ReaderFactory& makeReader, std::size_t chunkBytes);

  Schema schema() const override;
  platform::FileStamp stamp() const override { return text_->stamp; }
  std::uint64_t weight() const override { return text_->size; }
  std::vector<Finding> findings() const override;
  bool isVerified() const override { return isVerified_; }
  std::shared_ptr<const Table> scanned(const Workers& workers) const override;
  std::optional<Diagnostic> fault() const override { return fault_; }
  std::shared_ptr<Source> source(FieldMask needed, Diagnostic blame) const override;

  /// Replaces each of the tables that is text by one whose columns are typed by the cells of them all.
  static void shareTypes(std::span<std::shared_ptr<const Table>> tables);

  /// Whether there is no schema worth running with before a scan.
  bool needsScan() const;

 private:
  class Chunks;
  class ReadSource;
  class SurveyMerger;
  class SurveySource;

  void widen(Survey& survey, Chunk chunk) const;
  void findBorders(const TextFile& file, const Workers& workers);
  void surveyAll(const Workers& workers);

  std::shared_ptr<const StoredText> text_;
  TextFile::Opening opening_;
  std::shared_ptr<const TextReader> reader_;
  std::size_t chunkBytes_;
  Survey survey_;
  /// Offsets where rows are known to start, and last the file's size. Empty while line breaks will do.
  std::vector<std::uint64_t> borders_;
  bool hasGuess_ = false;
  bool isVerified_ = false;
  std::optional<Diagnostic> fault_;
};

}  // namespace tenon
