#include "core/ops/accumulators.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "core/table/spelling.hpp"

namespace tenon {
namespace {

// A State has `add(value)`, `merge(state)` and `store(values, row, aggregate)`.

// A sum that carries its own rounding error along, so that a total of prices does not end in 0000002.
struct CompensatedSum {
  double rounded = 0;
  double error = 0;

  void operator+=(double value) {
    const double sum = rounded + value;
    const double taken = sum - rounded;
    error += (rounded - (sum - taken)) + (value - taken);
    rounded = sum;
  }
  void operator+=(const CompensatedSum& other) {
    *this += other.rounded;
    error += other.error;
  }
  explicit operator double() const { return std::isfinite(rounded) ? rounded + error : rounded; }
};

// Integers add up in 128 bits, so that only a total can overflow and never the order in which it was reached.
template <class T>
struct Total {
  std::conditional_t<std::is_same_v<T, double>, CompensatedSum, __int128_t> sum{};

  void add(T value) { sum += value; }
  void merge(const Total& other) { sum += other.sum; }
  void store(Values& out, std::size_t row, const Aggregate& aggregate) const {
    if constexpr (std::is_same_v<T, double>) {
      out.doubles[row] = static_cast<double>(sum);
    } else if (__builtin_add_overflow(sum, 0, &out.ints[row])) {
      throw Failure(blamed({.code = "overflow",
                            .message = "The sum does not fit a 64-bit integer.",
                            .remedy = "Sum float(...) of the value instead."},
                           aggregate.blame));
    }
  }
};

template <class T>
struct Average {
  Total<T> total;
  std::int64_t count = 0;

  void add(T value) {
    total.add(value);
    ++count;
  }
  void merge(const Average& other) {
    total.merge(other.total);
    count += other.count;
  }
  void store(Values& out, std::size_t row, const Aggregate& /*aggregate*/) const {
    out.doubles[row] = static_cast<double>(total.sum) / static_cast<double>(count);
    if (count == 0) out.setNull(row);
  }
};

template <class T, bool kIsMax, TextOrder kOrder>
struct Extreme {
  std::optional<std::conditional_t<std::is_same_v<T, std::string_view>, std::string, T>> best;

  void add(T value) {
    if constexpr (std::is_same_v<T, double>) {
      if (std::isnan(value)) return;
    }
    if (!best || (kIsMax ? isLess<T>(*best, value, kOrder) : isLess<T>(value, *best, kOrder))) best = value;
  }
  void merge(const Extreme& other) {
    if (other.best) add(*other.best);
  }
  void store(Values& out, std::size_t row, const Aggregate& /*aggregate*/, TextArena& arena) const {
    if (!best)
      out.setNull(row);
    else if constexpr (std::is_same_v<T, std::int64_t>)
      out.ints[row] = *best;
    else if constexpr (std::is_same_v<T, double>)
      out.doubles[row] = *best;
    else
      out.texts[row] = arena.copy(*best);
  }
};

template <class T>
struct Truth {
  bool anyTrue = false;
  bool anyFalse = false;

  void add(T value) { (value == T{} ? anyFalse : anyTrue) = true; }
  void merge(const Truth& other) {
    anyTrue |= other.anyTrue;
    anyFalse |= other.anyFalse;
  }
  void store(Values& out, std::size_t row, const Aggregate& aggregate) const {
    out.ints[row] = (aggregate.function == AggregateFunction::Any ? anyTrue : !anyFalse) ? 1 : 0;
  }
};

struct RowTally {
  std::int64_t count = 0;

  void merge(const RowTally& other) { count += other.count; }
  void store(Values& out, std::size_t row, const Aggregate& /*aggregate*/) const { out.ints[row] = count; }
};

template <class T, class State>
class Fold final : public Accumulator {
 public:
  explicit Fold(const Aggregate& aggregate) : aggregate_(aggregate) {}

  void growTo(std::size_t groupCount) override {
    const std::size_t before = states_.size();
    states_.resize(groupCount);
    std::fill(states_.begin() + before, states_.end(), State());
  }

  void add(std::span<const RowId> groups, const Values& values, std::size_t first) override {
    constexpr std::size_t kStatesInCache = 4096;
    State* states = states_.data();
    if (states_.size() > kStatesInCache)
      for (const RowId group : groups) __builtin_prefetch(states + group, 1);
    if constexpr (std::is_void_v<T>) {
      for (const RowId group : groups) ++states[group].count;
    } else {
      const T* cells = cellsOf<T>(values) + first;
      const CellState* nulls = values.states.empty() ? nullptr : &values.states[first];
      for (std::size_t row = 0; row < groups.size(); ++row)
        if (nulls == nullptr || nulls[row] == CellState::Present) states[groups[row]].add(cells[row]);
    }
  }

  void merge(std::span<const RowId> groups, const Accumulator& other, std::size_t first) override {
    const State* parts = static_cast<const Fold&>(other).states_.data() + first;
    for (std::size_t i = 0; i < groups.size(); ++i) states_[groups[i]].merge(parts[i]);
  }

  Values finish() const override {
    Values out(aggregateType(aggregate_.function, aggregate_.input).value_or(Type::Null), states_.size());
    [[maybe_unused]] TextArena& arena = out.addArena();
    for (std::size_t row = 0; row < out.size; ++row) {
      if constexpr (requires { states_[row].best; })
        states_[row].store(out, row, aggregate_, arena);
      else
        states_[row].store(out, row, aggregate_);
    }
    return out;
  }

 private:
  const Aggregate& aggregate_;
  std::conditional_t<std::is_trivially_copyable_v<State>, Buffer<State>, std::vector<State>> states_;
};

// Each group's items as JSON, with a comma before each.
class Listing final : public Accumulator {
 public:
  explicit Listing(const Aggregate& aggregate) : aggregate_(aggregate) {}

  void growTo(std::size_t groupCount) override { lists_.resize(groupCount); }

  void add(std::span<const RowId> groups, const Values& values, std::size_t first) override {
    for (std::size_t row = first; row < first + groups.size(); ++row) {
      std::string& list = lists_[groups[row - first]];
      if (aggregate_.function == AggregateFunction::Group)
        addItem(list += ',', values, row);
      else if (!values.isNull(row) && values.texts[row] != "[]")
        (list += ',') += itemsOf(values.texts[row]);
    }
  }

  void merge(std::span<const RowId> groups, const Accumulator& other, std::size_t first) override {
    for (std::size_t i = 0; i < groups.size(); ++i)
      lists_[groups[i]] += static_cast<const Listing&>(other).lists_[first + i];
  }

  Values finish() const override {
    Values out(aggregateType(aggregate_.function, aggregate_.input).value_or(Type::Nested), lists_.size());
    TextArena& arena = out.addArena();
    for (std::size_t row = 0; row < out.size; ++row)
      out.texts[row] = arena.copy(lists_[row].empty() ? "[]" : '[' + lists_[row].substr(1) + ']');
    return out;
  }

 private:
  void addItem(std::string& list, const Values& values, std::size_t row) const {
    if (values.isNull(row) || (values.type == Type::Double && std::isnan(values.doubles[row])))
      list += "null";
    else if (values.type == Type::Text)
      appendJsonString(list, values.texts[row]);
    else if (values.type == Type::Double && std::isinf(values.doubles[row]))
      throw Failure(blamed({.code = "infinite-number",
                            .message = "A list cannot hold an infinite number.",
                            .remedy = "Filter such rows out, or list str(...) of the value."},
                           aggregate_.blame));
    else
      list += spellValue(values, row);
  }

  std::string_view itemsOf(std::string_view list) const {
    if (list.starts_with('[')) return list.substr(1, list.size() - 2);
    throw Failure(blamed({.code = "wrong-type",
                          .message = "'concat' has met a value that is no list.",
                          .remedy = "Use 'group' to list such values."},
                         aggregate_.blame));
  }

  const Aggregate& aggregate_;
  std::vector<std::string> lists_;
};

// Keeps the few best values of each group, as a heap with the worst on top.
template <class T>
class Ranking final : public Accumulator {
 public:
  explicit Ranking(const Aggregate& aggregate) : aggregate_(aggregate) {}

  void growTo(std::size_t groupCount) override { heaps_.resize(groupCount); }

  void add(std::span<const RowId> groups, const Values& values, std::size_t first) override {
    for (std::size_t row = first; row < first + groups.size(); ++row) {
      if (values.isNull(row) || (values.type == Type::Double && std::isnan(values.doubles[row])))
        throw Failure(blamed({.code = "null-value",
                              .message = "TopCombineFn cannot rank a null or NaN.",
                              .remedy = "Filter such rows out first."},
                             aggregate_.blame));
      offer(heaps_[groups[row - first]], cellsOf<T>(values)[row]);
    }
  }

  void merge(std::span<const RowId> groups, const Accumulator& other, std::size_t first) override {
    for (std::size_t i = 0; i < groups.size(); ++i)
      for (const Held& value : static_cast<const Ranking&>(other).heaps_[first + i])
        offer(heaps_[groups[i]], value);
  }

  Values finish() const override {
    Listing lists(aggregate_);
    lists.growTo(heaps_.size());
    for (RowId group = 0; std::vector<Held> best : heaps_) {
      std::ranges::sort(best, isBetter());
      Values values(aggregate_.input, best.size());
      if constexpr (std::is_same_v<T, double>)
        std::ranges::copy(best, values.doubles.begin());
      else if constexpr (std::is_same_v<T, std::int64_t>)
        std::ranges::copy(best, values.ints.begin());
      else
        for (std::size_t i = 0; i < best.size(); ++i) values.texts[i] = best[i];
      lists.add(std::vector(best.size(), group++), values, 0);
    }
    return lists.finish();
  }

 private:
  using Held = std::conditional_t<std::is_same_v<T, std::string_view>, std::string, T>;

  auto isBetter() const {
    return [isReversed = aggregate_.isReversed, order = aggregate_.textOrder](T a, T b) {
      return isReversed ? isLess(a, b, order) : isLess(b, a, order);
    };
  }

  void offer(std::vector<Held>& heap, T value) const {
    if (heap.size() == aggregate_.top) {
      if (heap.empty() || !isBetter()(value, heap.front())) return;
      std::ranges::pop_heap(heap, isBetter());
      heap.pop_back();
    }
    heap.emplace_back(value);
    std::ranges::push_heap(heap, isBetter());
  }

  const Aggregate& aggregate_;
  std::vector<std::vector<Held>> heaps_;
};

template <class T, bool kIsMax>
std::unique_ptr<Accumulator> makeExtreme(const Aggregate& aggregate) {
  using enum TextOrder;
  if constexpr (std::is_same_v<T, std::string_view>) {
    if (aggregate.textOrder == Times) return std::make_unique<Fold<T, Extreme<T, kIsMax, Times>>>(aggregate);
    if (aggregate.textOrder == Numbers)
      return std::make_unique<Fold<T, Extreme<T, kIsMax, Numbers>>>(aggregate);
  }
  return std::make_unique<Fold<T, Extreme<T, kIsMax, Bytes>>>(aggregate);
}

template <class T>
std::unique_ptr<Accumulator> makeFold(const Aggregate& aggregate) {
  if (aggregate.top) return std::make_unique<Ranking<T>>(aggregate);
  switch (aggregate.function) {
    case AggregateFunction::Count: return std::make_unique<Fold<void, RowTally>>(aggregate);
    case AggregateFunction::Min: return makeExtreme<T, false>(aggregate);
    case AggregateFunction::Max: return makeExtreme<T, true>(aggregate);
    case AggregateFunction::Any:
    case AggregateFunction::All: return std::make_unique<Fold<T, Truth<T>>>(aggregate);
    case AggregateFunction::Group:
    case AggregateFunction::Concat: return std::make_unique<Listing>(aggregate);
    case AggregateFunction::Sum:
      if constexpr (std::is_arithmetic_v<T>) return std::make_unique<Fold<T, Total<T>>>(aggregate);
      break;
    case AggregateFunction::Mean:
      if constexpr (std::is_arithmetic_v<T>) return std::make_unique<Fold<T, Average<T>>>(aggregate);
  }
  std::unreachable();
}

}  // namespace

std::optional<Type> aggregateType(AggregateFunction function, Type input) {
  if (function == AggregateFunction::Count) return Type::Int;
  if (function == AggregateFunction::Group) return Type::Nested;
  if (function == AggregateFunction::Concat) return isJson(input) ? std::optional(input) : std::nullopt;
  if (isJson(input)) return std::nullopt;
  if (function == AggregateFunction::Min || function == AggregateFunction::Max) return input;
  if (function == AggregateFunction::Any || function == AggregateFunction::All) return Type::Bool;
  if (input == Type::Text) return std::nullopt;
  return function == AggregateFunction::Mean || input == Type::Double ? Type::Double : Type::Int;
}

Accumulators makeAccumulators(std::span<const Aggregate> aggregates) {
  Accumulators all;
  for (const Aggregate& aggregate : aggregates) {
    if (aggregate.input == Type::Double)
      all.push_back(makeFold<double>(aggregate));
    else if (holdsTexts(aggregate.input))
      all.push_back(makeFold<std::string_view>(aggregate));
    else
      all.push_back(makeFold<std::int64_t>(aggregate));
  }
  return all;
}

}  // namespace tenon
