#include "core/io/text/text_table.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <ranges>
#include <unordered_map>

#include "core/base/wording.hpp"
#include "core/exec/scheduler.hpp"
#include "core/io/text/byte_scan.hpp"
#include "core/io/text/encoding.hpp"

namespace tenon {
namespace {

// How much smaller than usual a chunk may get when a join multiplies its rows.
constexpr std::size_t kFinestDivision = 64;
// Sparse rows take memory for every column, so chunks of wider tables are smaller too.
constexpr double kColumnsInFullChunk = 256;

std::size_t bytesBetweenBorders(std::size_t chunkBytes) {
  return std::max<std::size_t>(1, chunkBytes / kFinestDivision);
}

bool sameTypes(const Survey& a, const Survey& b) {
  return std::ranges::equal(a.kinds, b.kinds, {}, typeOfKinds, typeOfKinds) &&
         std::ranges::all_of(std::views::keys(a.shapes),
                             [&](std::size_t c) { return a.field(c) == b.field(c); });
}

}  // namespace

// Merges the surveys of chunks, so that columns keep the order in which the file first names them.
class TextTable::SurveyMerger {
 public:
  explicit SurveyMerger(const Survey& first) { merge(first); }

  void add(std::size_t chunk, Survey survey) {
    const std::scoped_lock lock(mutex_);
    waiting_.emplace(chunk, std::move(survey));
    for (; waiting_.contains(next_); ++next_) merge(waiting_.extract(next_).mapped());
  }

  const Survey& result() const { return merged_; }
  std::size_t positionOf(const std::string& name) const { return positions_.at(name); }

 private:
  void merge(const Survey& survey) {
    merged_.rowsAreLines &= survey.rowsAreLines;
    merged_.rowsShareOrSpanLines |= survey.rowsShareOrSpanLines;
    for (std::size_t c = 0; c < survey.names.size(); ++c) {
      const auto [place, isNew] = positions_.try_emplace(survey.names[c], merged_.names.size());
      if (isNew) {
        merged_.names.push_back(survey.names[c]);
        merged_.kinds.push_back(kEmptyCell);
      }
      merged_.widen(place->second, survey, c);
    }
    if (merged_.names.size() > kMostColumns)
      throw Failure({.code = "too-many-columns",
                     .message = "The file has more than " + countOf(kMostColumns, "column") + ".",
                     .remedy = "Give each item a row of its own instead of a column."});
  }

  std::mutex mutex_;
  std::map<std::size_t, Survey> waiting_;
  std::size_t next_ = 0;
  std::unordered_map<std::string, std::size_t> positions_;
  Survey merged_;
};

// The open file, cut into chunks. Where they are cut depends on the data alone, never on the threads.
class TextTable::Chunks {
 public:
  Chunks(const TextTable& table, double expansion) : table_(table), file_(table.text_, table.opening_) {
    // Other cuts than a scan's are safe only at known borders, or if no row has a line break in it.
    const bool mayCutFiner = !table.borders_.empty() || table.survey_.rowsAreLines;
    const double division = mayCutFiner ? std::min<double>(expansion, kFinestDivision) : 1;
    bytes_ =
        std::max<std::size_t>(1, static_cast<std::size_t>(static_cast<double>(table.chunkBytes_) / division));
  }

  const TextFile& file() const { return file_; }
  std::size_t count() const { return (file_.size() - start() + bytes_ - 1) / bytes_; }

  Chunk read(std::size_t index) const {
    const std::uint64_t begin = start() + index * bytes_;
    Chunk chunk = table_.borders_.empty() ? file_.readLines(begin, begin + bytes_, index == 0)
                                          : file_.read(borderFrom(begin), borderFrom(begin + bytes_));
    const TextReader& reader = *table_.reader_;
    if (table_.borders_.empty() && bytes_ == table_.chunkBytes_ && reader.layout().guessWindow > 0 &&
        !chunk.text().empty() &&
        !file_.moveEnds(chunk, index == 0, reader.layout().guessWindow,
                        [&](std::string_view text) { return reader.guessRowStart(text); }))
      throw Surprise();
    requireUtf8(chunk);
    return chunk;
  }

 private:
  std::uint64_t start() const { return std::min(table_.reader_->layout().dataStart, file_.size()); }
  std::uint64_t borderFrom(std::uint64_t offset) const {
    return *std::ranges::lower_bound(table_.borders_, std::min(offset, file_.size()));
  }

  const TextTable& table_;
  TextFile file_;
  std::size_t bytes_;
};

class TextTable::ReadSource final : public Source {
 public:
  ReadSource(std::shared_ptr<const TextTable> table, FieldMask needed, Diagnostic blame)
      : table_(std::move(table)),
        needed_(std::move(needed)),
        blame_(std::move(blame)),
        width_(needed_.size()) {
    needed_.resize(table_->survey_.names.size(), true);  // Unnamed columns are checked to be empty.
  }

  std::uint64_t weight() const override { return table_->weight(); }

  std::size_t divide(double expansion) override {
    return blaming(blame_, [&] {
      const double width = static_cast<double>(std::ranges::count(needed_, true)) / kColumnsInFullChunk;
      return chunks_.emplace(*table_, expansion * std::max(1.0, width)).count();
    });
  }

  void read(std::size_t index, const Emit& emit) const override {
    Batch batch = blaming(blame_, [&] {
      Chunk chunk = chunks_.value().read(index);
      if (chunk.text().empty()) return Batch();
      Survey survey = table_->survey_;
      Batch parsed = table_->reader_->parse(std::move(chunk), survey, &needed_);
      if (!sameTypes(survey, table_->survey_)) throw Surprise();
      parsed.columns.resize(width_);
      return parsed;
    });
    batch.origin = std::make_shared<Origin>(*this, index);
    emit(std::move(batch));
  }

 private:
  class Origin final : public RowOrigin {
   public:
    Origin(const ReadSource& source, std::size_t index) : source_(source), index_(index) {}
    Location locate(RowId row) const override {
      const Chunk chunk = source_.chunks_.value().read(index_);
      return chunk.file->locate(chunk.offset + source_.table_->reader_->rowStarts(chunk.text()).at(row));
    }

   private:
    const ReadSource& source_;
    std::size_t index_;
  };

  std::shared_ptr<const TextTable> table_;
  FieldMask needed_;
  Diagnostic blame_;
  std::size_t width_;
  std::optional<Chunks> chunks_;
};

// Gives no rows: it is a source so that the scheduler lends it threads, progress and ordered errors.
class TextTable::SurveySource final : public Source {
 public:
  explicit SurveySource(const TextTable& table) : table_(table), chunks_(table, 1), merger_(table.survey_) {}

  std::uint64_t weight() const override { return table_.weight(); }
  std::size_t divide(double /*expansion*/) override { return chunks_.count(); }

  void read(std::size_t index, const Emit& /*emit*/) const override {
    Survey survey = table_.survey_;
    if (Chunk chunk = chunks_.read(index); !chunk.text().empty()) table_.widen(survey, std::move(chunk));
    merger_.add(index, std::move(survey));
  }

  const Survey& result() const { return merger_.result(); }

 private:
  const TextTable& table_;
  Chunks chunks_;
  mutable SurveyMerger merger_;
};

TextTable::TextTable(const TextFile& file, const ReaderFactory& makeReader, std::size_t chunkBytes)
    : text_(file.stored()),
      opening_(file.opening()),
      reader_(makeReader(file)),
      chunkBytes_(chunkBytes),
      survey_(reader_->layout().columns) {
  if (!reader_->layout().mayCutAtLines) return;
  try {
    const Chunks chunks(*this, 1);
    Survey first = survey_;
    if (chunks.count() > 0) widen(first, chunks.read(0));
    survey_ = std::move(first);
    hasGuess_ = !survey_.names.empty();
    isVerified_ = chunks.count() <= 1;
  } catch (const Surprise&) {
    hasGuess_ = false;
  }
}

// Rows that name very many columns are likely to name more, and each cell of a wrong guess would be wasted
// work.
bool TextTable::needsScan() const {
  constexpr std::size_t kMostGuessedColumns = 1024;
  return !hasGuess_ || (!isVerified_ &&
                        survey_.names.size() > reader_->layout().columns.names.size() + kMostGuessedColumns);
}

void TextTable::widen(Survey& survey, Chunk chunk) const {
  const std::size_t lineCount = scan::count(chunk.text(), chunk.file->newline());
  if (reader_->parse(std::move(chunk), survey, nullptr).rowCount != lineCount) survey.rowsAreLines = false;
}

Schema TextTable::schema() const {
  Schema schema;
  for (std::size_t c = 0; c < survey_.names.size(); ++c) schema.push_back(survey_.field(c));
  for (std::size_t spare = reader_->layout().unnamedCount; spare > 0 && schema.back().type == Type::Null;
       --spare)
    schema.pop_back();
  return schema;
}

std::vector<Finding> TextTable::findings() const {
  std::vector<Finding> findings = reader_->findings(survey_);
  findings.push_back({"encoding", text_->encoding, text_->encoding == kUtf8});
  return findings;
}

void TextTable::shareTypes(std::span<std::shared_ptr<const Table>> tables) {
  SurveyMerger merger({});
  std::size_t count = 0;
  for (const auto& table : tables)
    if (const auto* text = dynamic_cast<const TextTable*>(table.get())) merger.add(count++, text->survey_);
  for (auto& table : tables) {
    const auto* text = dynamic_cast<const TextTable*>(table.get());
    if (text == nullptr) continue;
    auto widened = std::make_shared<TextTable>(*text);
    Survey& survey = widened->survey_;
    for (std::size_t c = 0; c < survey.names.size(); ++c)
      survey.widen(c, merger.result(), merger.positionOf(survey.names[c]));
    table = std::move(widened);
  }
}

std::shared_ptr<const Table> TextTable::scanned(const Workers& workers) const {
  auto table = std::make_shared<TextTable>(*this);
  try {
    try {
      if (!hasGuess_) throw Surprise();
      table->surveyAll(workers);
    } catch (const Surprise&) {
      table->findBorders(TextFile(text_, opening_), workers);
      table->surveyAll(workers);
    }
  } catch (const Failure& failure) {
    if (failure.diagnostic.code == kCancelled) throw;
    table->fault_ = failure.diagnostic;
    if (!table->fault_->data) table->fault_->data = Location{text_->path.string()};
  }
  table->hasGuess_ = table->isVerified_ = true;
  return table;
}

void TextTable::surveyAll(const Workers& workers) {
  const auto source = std::make_shared<SurveySource>(*this);
  const Pass pass{.stream = {{source}}};
  runPasses({&pass, 1}, workers);
  survey_ = source->result();
}

// Whether a line break is inside a row depends on all that came before it, so this runs on one thread.
void TextTable::findBorders(const TextFile& file, const Workers& workers) {
  std::uint64_t offset = std::min(reader_->layout().dataStart, file.size());
  borders_ = {offset};
  for (std::uint64_t windowBytes = chunkBytes_;;) {
    workers.checkStop();
    const Chunk window = file.read(offset, offset + windowBytes);
    const std::vector<std::size_t> starts = reader_->rowStarts(window.text());
    for (const std::size_t start : starts)
      if (offset + start >= borders_.back() + bytesBetweenBorders(chunkBytes_))
        borders_.push_back(offset + start);
    if (window.endsFile) break;
    if (starts.empty() || starts.back() == 0) {
      if (windowBytes > kLongestRow) throw file.rowTooLong(offset);
      windowBytes = std::min(2 * windowBytes, kLongestRow + 1);
    } else {
      offset += starts.back();
      windowBytes = chunkBytes_;
    }
  }
  borders_.push_back(file.size());
}

std::shared_ptr<Source> TextTable::source(FieldMask needed, Diagnostic blame) const {
  return std::make_shared<ReadSource>(std::static_pointer_cast<const TextTable>(shared_from_this()),
                                      std::move(needed), std::move(blame));
}

TableFactory textTables(ReaderFactory makeReader, std::string encoding) {
  return [makeReader = std::move(makeReader), store = std::make_shared<TextStore>(std::move(encoding))](
             const TableOpening& opening) -> std::shared_ptr<const Table> {
    const auto table =
        std::make_shared<const TextTable>(TextFile(store->open(opening.file, &opening.workers)), makeReader,
                                          opening.chunkBytes > 0 ? opening.chunkBytes : kChunkBytes);
    return table->needsScan() ? table->scanned(opening.workers) : table;
  };
}

}  // namespace tenon
