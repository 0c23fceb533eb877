#include "core/io/table_set.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <unordered_map>

#include "core/base/files.hpp"

#include "core/io/block_skipping.hpp"
#include "core/io/text/text_table.hpp"
#include "core/ops/project.hpp"

namespace tenon {
namespace {

using Tables = std::vector<std::shared_ptr<const Table>>;

std::uint64_t weightOfTables(const Tables& tables) {
  std::uint64_t weight = 0;
  for (const auto& table : tables) weight += table->weight();
  return weight;
}

// With enough files, each gets a worker. The error that is thrown is the earliest file's.
void forEachFile(std::size_t count, const Workers& workers,
                 const std::function<void(std::size_t, const Workers&)>& work) {
  const bool isShared = count >= 2 * workers.count();
  std::atomic<std::size_t> next = 0;
  std::vector<std::exception_ptr> errors(count);
  workers.forEachWorker(isShared ? workers.count() : 1, [&](std::size_t /*worker*/) {
    const Workers alone = workers.alone();
    for (std::size_t file = next++; file < count; file = next++) {
      try {
        workers.checkStop();
        work(file, isShared ? alone : workers);
      } catch (...) {
        errors[file] = std::current_exception();
        next = count;
      }
    }
  });
  for (const std::exception_ptr& error : errors)
    if (error) std::rethrow_exception(error);
}

class SetSource final : public Source, public BlockSkipping {
 public:
  SetSource(Tables members, Schema schema, FieldMask needed, Diagnostic blame)
      : members_(std::move(members)),
        schema_(std::move(schema)),
        needed_(std::move(needed)),
        blame_(std::move(blame)),
        readings_(members_.size()) {
    for (std::size_t c = 0; c < schema_.size(); ++c) positions_.emplace(schema_[c].name, c);
  }

  std::uint64_t weight() const override { return weightOfTables(members_); }

  std::uint64_t skipBlocks(const BlockTest& isUnwanted) override {
    isUnwanted_ = isUnwanted;
    std::uint64_t skipped = 0;
    for (std::size_t m = 0; m < members_.size(); ++m) skipped += startReading(m)->skippedRows;
    return skipped;
  }

  std::size_t divide(double expansion) override {
    expansion_ = expansion;
    firstChunks_ = {0};
    for (std::size_t m = 0; m < members_.size(); ++m)
      firstChunks_.push_back(firstChunks_.back() + startReading(m)->chunkCount);
    return firstChunks_.back();
  }

  void read(std::size_t chunk, const Emit& emit) const override {
    const auto member =
        static_cast<std::size_t>(std::ranges::upper_bound(firstChunks_, chunk) - firstChunks_.begin()) - 1;
    const std::shared_ptr<const Reading> reading = readingOf(member);
    Place place{.member = member, .chunk = chunk - firstChunks_[member]};
    reading->source->read(place.chunk, [&](Batch batch) {
      if (batch.origin) batch.origin = std::make_shared<MemberOrigin>(*this, place);
      ++place.batch;
      if (batch.rowCount == 0) return;
      reading->byName->apply(std::move(batch), emit);
    });
  }

 private:
  struct Place {
    std::size_t member = 0;
    std::size_t chunk = 0;
    std::size_t batch = 0;
  };

  // Held and spilled rows keep their origins, so this must not keep the member's file open.
  class MemberOrigin final : public RowOrigin {
   public:
    MemberOrigin(const SetSource& set, Place place) : set_(set), place_(place) {}

    Location locate(RowId row) const override {
      Location found;
      std::size_t number = 0;
      set_.startReading(place_.member)->source->read(place_.chunk, [&](const Batch& batch) {
        if (number++ == place_.batch) found = batch.origin->locate(row);
      });
      return found;
    }

   private:
    const SetSource& set_;
    Place place_;
  };

  // A member's open file.
  struct Reading {
    std::shared_ptr<Source> source;
    std::size_t chunkCount = 0;
    std::shared_ptr<const Operator> byName;
    std::uint64_t skippedRows = 0;
  };

  // Widening changes values and may refuse one, so it needs every row.
  std::uint64_t skipIn(Source& source, const Schema& own, std::span<const Projection> columns) const {
    auto* skipping = dynamic_cast<BlockSkipping*>(&source);
    const auto isWidened = [&](const Projection& column) {
      const auto* field = std::get_if<std::size_t>(&column.from);
      return field != nullptr && own[*field].type != column.type;
    };
    if (!isUnwanted_ || skipping == nullptr || std::ranges::any_of(columns, isWidened)) return 0;
    return skipping->skipBlocks([&](const BlockBounds& bounds) {
      return isUnwanted_([&](std::size_t c) {
        const auto* field = std::get_if<std::size_t>(&columns[c].from);
        return field != nullptr ? bounds(*field) : FieldBounds();
      });
    });
  }

  std::shared_ptr<const Reading> startReading(std::size_t member) const {
    const Schema own = members_[member]->schema();
    std::vector<Projection> columns;
    for (const Field& field : schema_) columns.push_back({Projection::Nulls{}, field.type});
    for (std::size_t c = 0; c < own.size(); ++c) columns[positions_.at(own[c].name)].from = c;
    columns = withoutUnneeded(std::move(columns), needed_);
    FieldMask needed(own.size());
    markReadFields(columns, needed);
    const std::shared_ptr<Source> source = members_[member]->source(std::move(needed), blame_);
    const std::uint64_t skippedRows = skipIn(*source, own, columns);
    return std::make_shared<Reading>(source, source->divide(expansion_),
                                     makeProject(std::move(columns), blame_, errors_), skippedRows);
  }

  std::shared_ptr<const Reading> readingOf(std::size_t member) const {
    const std::scoped_lock lock(mutex_);
    latest_ = readings_[member].lock();
    if (!latest_) readings_[member] = latest_ = startReading(member);
    return latest_;
  }

  Tables members_;
  Schema schema_;
  std::unordered_map<std::string, std::size_t> positions_;
  FieldMask needed_;
  Diagnostic blame_;
  BlockTest isUnwanted_;
  double expansion_ = 1;
  std::vector<std::size_t> firstChunks_;  ///< For each member, and last the number of chunks.
  mutable RowErrors errors_{RowErrors::Policy::Stop};

  mutable std::mutex mutex_;  // Guards what follows.
  mutable std::vector<std::weak_ptr<const Reading>> readings_;
  mutable std::shared_ptr<const Reading> latest_;
};

class TableSet final : public Table {
 public:
  TableSet(std::vector<std::string> names, Tables members, platform::FileStamp stamp)
      : names_(std::move(names)), members_(std::move(members)), typed_(members_), stamp_(stamp) {
    TextTable::shareTypes(typed_);
    std::set<std::string> wide;
    for (const auto& member : typed_) wide.merge(member->wideValues());
    if (!wide.empty())
      for (auto& member : typed_) member = member->widened(wide);
    std::unordered_map<std::string, std::size_t> positions;
    for (const auto& member : typed_) {
      for (const Field& field : member->schema()) {
        const auto [place, isNew] = positions.try_emplace(field.name, schema_.size());
        if (isNew)
          schema_.push_back(field);
        else
          schema_[place->second] = commonField(schema_[place->second], field);
      }
    }
    compareFindings();
  }

  Schema schema() const override { return schema_; }
  platform::FileStamp stamp() const override { return stamp_; }
  std::uint64_t weight() const override { return weightOfTables(members_); }
  std::vector<Finding> findings() const override { return findings_; }
  std::vector<Disagreement> disagreements() const override { return disagreements_; }
  bool isVerified() const override { return std::ranges::all_of(members_, &Table::isVerified); }

  std::shared_ptr<const Table> scanned(const Workers& workers) const override {
    Tables members = members_;
    forEachFile(members.size(), workers, [&](std::size_t m, const Workers& own) {
      if (!members[m]->isVerified()) members[m] = members[m]->scanned(own);
    });
    return std::make_shared<TableSet>(names_, std::move(members), stamp_);
  }

  std::optional<Diagnostic> fault() const override {
    for (const auto& member : members_)
      if (auto fault = member->fault()) return fault;
    return std::nullopt;
  }

  std::shared_ptr<Source> source(FieldMask needed, Diagnostic blame) const override {
    return std::make_shared<SetSource>(typed_, schema_, std::move(needed), std::move(blame));
  }

 private:
  // A file with no finding for an option agrees with the usual value, and an empty file with any.
  void compareFindings() {
    std::vector<std::vector<Finding>> all;
    std::vector<std::pair<std::size_t, Finding>> firsts;
    for (const auto& member : members_) {
      for (const Finding& finding :
           all.emplace_back(member->weight() > 0 ? member->findings() : std::vector<Finding>()))
        if (std::ranges::none_of(firsts,
                                 [&](const auto& first) { return first.second.option == finding.option; }))
          firsts.emplace_back(all.size() - 1, finding);
    }
    for (const auto& [member, first] : firsts) {
      std::optional<std::size_t> dissenter;
      std::optional<Diagnostic> doubt;
      for (std::size_t m = 0; m < all.size(); ++m) {
        if (members_[m]->weight() == 0) continue;
        const auto other = std::ranges::find(all[m], first.option, &Finding::option);
        if (!dissenter && (other == all[m].end() ? !first.isUsual : other->value != first.value))
          dissenter = m;
        if (!doubt && other != all[m].end()) doubt = other->doubt;
      }
      if (dissenter)
        disagreements_.push_back({first.option, names_[member], names_[*dissenter], doubt});
      else
        findings_.push_back(first);
    }
  }

  std::vector<std::string> names_;
  Tables members_;
  Tables typed_;  ///< The same, with types from the cells of all.
  platform::FileStamp stamp_;
  Schema schema_;
  std::vector<Finding> findings_;
  std::vector<Disagreement> disagreements_;
};

}  // namespace

platform::FileStamp stampOfFiles(std::span<const std::filesystem::path> files) {
  if (files.size() == 1) return openInput(files[0]).stamp();
  std::string all;
  std::uint64_t size = 0;
  for (const auto& file : files) {
    const platform::FileStamp stamp = openInput(file).stamp();
    all += file.string() + '\0' + std::to_string(stamp.identity) + ' ' + std::to_string(stamp.size) + ' ' +
           std::to_string(stamp.changedNanoseconds) + '\0';
    size += stamp.size;
  }
  return {.identity = std::hash<std::string>()(all), .size = size};
}

std::shared_ptr<const Table> openTableSet(std::span<const std::filesystem::path> files,
                                          const TableFactory& open, std::size_t chunkBytes,
                                          const Workers& workers) {
  if (files.size() == 1) return open({files[0], chunkBytes, workers});
  // Taken first, so that a file which changes meanwhile makes the set stale.
  const platform::FileStamp stamp = stampOfFiles(files);
  Tables members(files.size());
  forEachFile(files.size(), workers, [&](std::size_t m, const Workers& own) {
    try {
      auto member = open({files[m], chunkBytes, own});
      if (!member->schema().empty() || member->fault()) members[m] = std::move(member);
    } catch (Failure& failure) {
      if (failure.diagnostic.code == "empty-file") return;  // Such as a shard that got no rows.
      if (!failure.diagnostic.data) failure.diagnostic.data = Location{files[m].string()};
      throw;
    }
  });
  std::vector<std::string> names;
  for (std::size_t m = 0; m < files.size(); ++m)
    if (members[m]) names.push_back(files[m].string());
  std::erase(members, nullptr);
  return std::make_shared<TableSet>(std::move(names), std::move(members), stamp);
}

}  // namespace tenon
