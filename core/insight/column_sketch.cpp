#include "core/insight/column_sketch.hpp"

#include <xxhash.h>

#include <algorithm>
#include <bitset>
#include <charconv>
#include <cmath>
#include <unordered_set>

#include "core/base/ascii.hpp"
#include "core/ops/keys.hpp"

namespace tenon {
namespace {

constexpr std::size_t kSketchValues = 16384;
constexpr std::size_t kFewValues = 1000;

// Most lookups miss, and a bit tells that sooner than the set does.
class Hashes {
 public:
  void insert(std::uint64_t hash) {
    all_.insert(hash);
    isPossible_.set(hash >> kShift);
  }
  bool contains(std::uint64_t hash) const { return isPossible_[hash >> kShift] && all_.contains(hash); }
  bool empty() const { return all_.empty(); }

 private:
  static constexpr unsigned kShift = 46;

  std::unordered_set<std::uint64_t> all_;
  std::bitset<std::size_t{1} << (64 - kShift)> isPossible_;
};

std::uint64_t hashOfInt(std::int64_t value) { return hashKey({static_cast<std::uint64_t>(value), 0}); }

std::uint64_t hashOfDouble(double value) {
  if (std::abs(value) < 0x1p63 && value == std::trunc(value))
    return hashOfInt(static_cast<std::int64_t>(value));
  return hashKey({std::bit_cast<std::uint64_t>(value), 1});
}

constexpr std::size_t kFoldStep = 16;

// A fixed count makes it one vector operation. Both sides are padded.
void lowerStep(const char* __restrict from, char* __restrict to) {
  for (std::size_t i = 0; i < kFoldStep; ++i) to[i] = asciiLower(from[i]);
}

std::uint64_t hashOfText(std::string_view text, Buffer<char>& folded) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  while (text.ends_with(' ')) text.remove_suffix(1);
  std::int64_t number = 0;
  if (const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
      error == std::errc{} && end == text.end())
    return hashOfInt(number);
  folded.resize(text.size());
  for (std::size_t at = 0; at < text.size(); at += kFoldStep) lowerStep(text.data() + at, &folded[at]);
  return XXH3_64bits(folded.data(), folded.size());
}

// Halves the threshold whenever it holds too many values, so the result does not depend on the order of the
// rows.
class Sketcher {
 public:
  // With `wanted`, it counts those hashes alone.
  void add(const Values& values, const Hashes* wanted) {
    const auto count = [&](std::uint64_t hash) {
      if (hash <= sketch_.threshold && (wanted == nullptr || wanted->contains(hash))) insert({hash, 1});
    };
    sketch_.rowCount += values.size;
    Buffer<char> folded;
    for (std::size_t row = 0; row < values.size; ++row) {
      if (values.isNull(row)) {
        ++sketch_.nullCount;
      } else if (holdsInts(values.type)) {
        sketch_.least = std::min(sketch_.least, values.ints[row]);
        sketch_.greatest = std::max(sketch_.greatest, values.ints[row]);
        count(hashOfInt(values.ints[row]));
      } else {
        count(values.type == Type::Double ? hashOfDouble(values.doubles[row])
                                          : hashOfText(values.texts[row], folded));
      }
    }
  }

  void merge(const Sketcher& other) {
    sketch_.rowCount += other.sketch_.rowCount;
    sketch_.nullCount += other.sketch_.nullCount;
    sketch_.least = std::min(sketch_.least, other.sketch_.least);
    sketch_.greatest = std::max(sketch_.greatest, other.sketch_.greatest);
    rebuild(slots_.size(), std::min(sketch_.threshold, other.sketch_.threshold));
    for (const Entry& entry : other.slots_) insert(entry);
  }

  ColumnSketch finish(const Field& field) {
    sketch_.field = field;
    std::ranges::copy_if(slots_, std::back_inserter(sketch_.entries),
                         [](const Entry& entry) { return entry.count > 0; });
    std::ranges::sort(sketch_.entries, {}, &Entry::hash);
    return std::move(sketch_);
  }

 private:
  using Entry = ColumnSketch::Entry;

  void insert(Entry entry) {
    if (entry.hash > sketch_.threshold || entry.count == 0) return;
    std::size_t at = (entry.hash >> 16U) & (slots_.size() - 1);
    while (slots_[at].count > 0 && slots_[at].hash != entry.hash) at = (at + 1) & (slots_.size() - 1);
    size_ += slots_[at].count == 0 ? 1 : 0;
    slots_[at] = {entry.hash, slots_[at].count + entry.count};
    if (size_ > kSketchValues)
      rebuild(slots_.size(), sketch_.threshold / 2);
    else if (2 * size_ > slots_.size())
      rebuild(2 * slots_.size(), sketch_.threshold);
  }

  void rebuild(std::size_t slotCount, std::uint64_t threshold) {
    sketch_.threshold = threshold;
    size_ = 0;
    for (const Entry& entry : std::exchange(slots_, std::vector<Entry>(slotCount))) insert(entry);
  }

  ColumnSketch sketch_;
  std::vector<Entry> slots_ = std::vector<Entry>(256);
  std::size_t size_ = 0;
};

class SketchSink final : public Sink {
 public:
  SketchSink(std::size_t columnCount, std::size_t workerCount, const Hashes* wanted)
      : wanted_(wanted), byWorker_(workerCount, std::vector<Sketcher>(columnCount)) {}

  std::unique_ptr<Part> newPart(std::size_t worker) override {
    return std::make_unique<SketchPart>(byWorker_[worker], wanted_);
  }

  std::vector<ColumnSketch> take(const Schema& schema) {
    std::vector<ColumnSketch> sketches;
    for (std::size_t c = 0; c < schema.size(); ++c) {
      for (std::size_t worker = 1; worker < byWorker_.size(); ++worker)
        byWorker_[0][c].merge(byWorker_[worker][c]);
      sketches.push_back(byWorker_[0][c].finish(schema[c]));
    }
    return sketches;
  }

 private:
  struct SketchPart final : Part {
    SketchPart(std::vector<Sketcher>& sketchers, const Hashes* wanted)
        : sketchers(sketchers), wanted(wanted) {}
    void add(const Batch& batch) override {
      for (std::size_t c = 0; c < sketchers.size(); ++c)
        if (!batch.columns[c].isAbsent()) sketchers[c].add(*batch.columns[c].values(), wanted);
    }
    void commit() override {}
    std::vector<Sketcher>& sketchers;
    const Hashes* wanted;
  };

  const Hashes* wanted_;

  std::vector<std::vector<Sketcher>> byWorker_;
};

Sketches sketchStep(Runner& runner, StepId step, const std::string& purpose, const Hashes* wanted,
                    const std::optional<FieldMask>& fields) {
  const BoundStep& bound = runner.pipeline().steps[step];
  const std::string key = "sketches " + bound.fingerprint + ' ' + purpose;
  if (auto known = runner.results().find<std::vector<ColumnSketch>>(key)) return known;
  const auto sink = std::make_shared<SketchSink>(bound.schema().size(), runner.workers().count(), wanted);
  runner.run({&step, 1}, Runner::Purpose::Look,
             [&] { return std::vector<Target>{{step, sink, {}, fields}}; });
  const Sketches sketches = std::make_shared<std::vector<ColumnSketch>>(sink->take(bound.schema()));
  runner.results().add({key, sketches, sketches->size() * kSketchValues * sizeof(ColumnSketch::Entry)});
  return sketches;
}

bool hasFewValues(const ColumnSketch& column) {
  return !column.entries.empty() && column.entries.size() <= kFewValues;
}
bool isSparse(const ColumnSketch& column) {
  return column.threshold < std::numeric_limits<std::uint64_t>::max() / 4;
}

Sketches lookUpFewValues(Runner& runner, StepId large, StepId small) {
  FieldMask fields;
  for (const Sketches own = sketchColumns(runner, large); const ColumnSketch& column : *own)
    fields.push_back(isSparse(column));
  Hashes wanted;
  for (const Sketches other = sketchColumns(runner, small); const ColumnSketch& column : *other)
    if (hasFewValues(column))
      for (const ColumnSketch::Entry& entry : column.entries) wanted.insert(entry.hash);
  if (wanted.empty() || !std::ranges::contains(fields, true)) return nullptr;
  return sketchStep(runner, large, runner.pipeline().steps[small].fingerprint, &wanted, fields);
}

SketchOverlap overlapOf(const ColumnSketch& a, const ColumnSketch& b) {
  double rows = 0;
  double sharedRows = 0;
  double values = 0;
  std::size_t shared = 0;
  auto other = b.entries.begin();
  for (const ColumnSketch::Entry& entry : a.entries) {
    if (entry.hash > b.threshold) break;
    while (other != b.entries.end() && other->hash < entry.hash) ++other;
    rows += static_cast<double>(entry.count);
    ++values;
    if (other == b.entries.end() || other->hash != entry.hash) continue;
    sharedRows += static_cast<double>(entry.count);
    ++shared;
  }
  if (shared == 0) return {};
  const double filled = 1 - static_cast<double>(a.nullCount) / static_cast<double>(a.rowCount);
  return {filled * sharedRows / rows, static_cast<double>(shared) / values, shared};
}

// `found` has the large column's counts of the small table's values.
std::pair<SketchOverlap, SketchOverlap> lookedUp(const ColumnSketch& small, const ColumnSketch& large,
                                                 const ColumnSketch& found) {
  SketchOverlap reverse = overlapOf(found, small);
  double foundRows = 0;
  for (const ColumnSketch::Entry& entry : found.entries) foundRows += static_cast<double>(entry.count);
  reverse.rowShare *= foundRows / static_cast<double>(large.rowCount - large.nullCount);
  reverse.valueShare = static_cast<double>(reverse.sharedValues) / large.distinctCount();
  return {overlapOf(small, found), reverse};
}

}  // namespace

double ColumnSketch::distinctCount() const {
  return static_cast<double>(entries.size()) * 0x1p64 / static_cast<double>(threshold);
}

double ColumnSketch::uniqueness() const {
  double rows = 0;
  for (const Entry& entry : entries) rows += static_cast<double>(entry.count);
  return rows > 0 ? static_cast<double>(entries.size()) / rows : 0;
}

Sketches sketchColumns(Runner& runner, StepId step) {
  runner.require({&step, 1});
  return sketchStep(runner, step, "", nullptr, std::nullopt);
}

Overlaps::Overlaps(Runner& runner, StepId first, StepId second)
    : sketches_{sketchColumns(runner, first), sketchColumns(runner, second)},
      lookups_{lookUpFewValues(runner, first, second), lookUpFewValues(runner, second, first)} {}

std::pair<SketchOverlap, SketchOverlap> Overlaps::between(std::size_t first, std::size_t second) const {
  const ColumnSketch& a = (*sketches_[0])[first];
  const ColumnSketch& b = (*sketches_[1])[second];
  if (hasFewValues(a) && isSparse(b)) return lookedUp(a, b, (*lookups_[1])[second]);
  if (!hasFewValues(b) || !isSparse(a)) return {overlapOf(a, b), overlapOf(b, a)};
  const auto [bInA, aInB] = lookedUp(b, a, (*lookups_[0])[first]);
  return {aInB, bInA};
}

}  // namespace tenon
