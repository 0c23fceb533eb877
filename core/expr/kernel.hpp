// Turns a function of one row, such as `double add(Row, double, double)`, into a loop over a batch. The C++
// signature is the only statement of the types that it takes and gives.
#pragma once

#include <concepts>
#include <cstdint>
#include <cstring>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "core/table/values.hpp"

namespace tenon::expr {

/// The values of a part of an expression. A constant has one cell, which stands for every row.
struct Operand {
  SharedValues values;
  bool isConstant = false;

  /// `row & mask()` is the cell of a row.
  std::size_t mask() const { return isConstant ? 0 : ~std::size_t{0}; }
};

/// A reason for which a function has no result in a row.
struct Fault {
  std::string_view code;
  std::string_view cause;  ///< Continues a sentence that starts with the failing part of the expression.
  std::string_view remedy;
  /// What Python raises, and its message, in which `{0}` stands for the `repr` of the first argument.
  std::string_view exception = "ValueError";
  std::string_view pythonMessage;
};

/// A list while an expression runs: its cell holds the items' views, back to back. Only columns hold JSON.
class List {
 public:
  explicit List(std::string_view cell) : cell_(cell) {}
  static List keep(std::span<const std::string_view> items, TextArena& arena) {
    return List(arena.copy({reinterpret_cast<const char*>(items.data()), items.size_bytes()}));
  }

  std::string_view cell() const { return cell_; }
  std::size_t size() const { return cell_.size() / sizeof(std::string_view); }
  std::string_view operator[](std::size_t index) const {
    std::string_view item;
    std::memcpy(static_cast<void*>(&item), cell_.data() + index * sizeof(std::string_view),
                sizeof(std::string_view));
    return item;
  }

 private:
  std::string_view cell_;
};

/// A class of Python's that no column has, and that lives in the cells of some Type while an expression runs.
enum class Guise : std::uint8_t {
  None,
  Date,
  Moment,
  Duration,
  Tuple,
  Match,
  IntItems,
  DoubleItems,
  TextItems
};

enum class Date : std::int64_t {};      ///< Days since 1970.
enum class Duration : std::int64_t {};  ///< Microseconds.

/// A `datetime`. Its cell is a text of these bytes.
struct Moment {
  static constexpr std::int64_t kNaive = std::numeric_limits<std::int64_t>::min();

  Moment(std::int64_t wallClock, std::int64_t fromUtc) : clock(wallClock), offset(fromUtc) {}
  explicit Moment(std::string_view cell) {
    if (!cell.empty()) std::memcpy(static_cast<void*>(this), cell.data(), sizeof *this);
  }
  bool isAware() const { return offset != kNaive; }

  std::int64_t clock = 0;  ///< Microseconds since 1970, as the clock on the wall shows them.
  std::int64_t offset = kNaive;
};

struct Tuple : List {
  using List::List;
};

/// Its items are the groups. One that took no part has no address.
struct Match : List {
  using List::List;
};

/// A list whose items are the JSON of values of type T, or of null.
template <class T>
struct Items : List {
  using List::List;
};

/// One run of a kernel over a batch.
struct Call {
  std::span<const Operand> arguments;
  Values& result;
  TextArena* arena = nullptr;    ///< There if the result holds texts.
  const Fault* fault = nullptr;  ///< The latest.
  const void* prepared = nullptr;
  std::string textScratch;
  std::vector<std::string_view> listScratch;
};

/// What a row function needs besides its arguments.
class Row {
 public:
  /// What a cell without a value holds, whatever its type.
  struct Blank {
    // NOLINTBEGIN(google-explicit-constructor)
    operator std::int64_t() const { return 0; }
    operator double() const { return 0; }
    operator std::string_view() const { return kNoText; }
    operator Date() const { return {}; }
    operator Duration() const { return {}; }
    operator Moment() const { return Moment(kNoText); }
    template <std::derived_from<List> T>
    operator T() const {
      return T(kNoText);
    }
    // NOLINTEND(google-explicit-constructor)
  };

  Row(Call& call, std::size_t index) : call_(&call), index_(index) {}

  [[gnu::cold]] Blank fail(const Fault& fault) const {
    call_->fault = &fault;
    call_->result.setNull(index_, CellState::Failed);
    return {};
  }
  Blank null() const {
    call_->result.setNull(index_);
    return {};
  }

  /// What Function::prepare made of the call's constants.
  template <class T>
  const T& prepared() const {
    return *static_cast<const T*>(call_->prepared);
  }

  /// A text result is a part of an argument, or else lives here.
  TextArena& arena() const { return *call_->arena; }

  /// These two come empty, and keep their room from row to row.
  std::string& textScratch() const {
    call_->textScratch.clear();
    return call_->textScratch;
  }
  std::vector<std::string_view>& listScratch() const {
    call_->listScratch.clear();
    return call_->listScratch;
  }

  List keep(std::span<const std::string_view> items) const { return List::keep(items, arena()); }

 private:
  Call* call_;
  std::size_t index_;
};

using TypeSet = unsigned;
constexpr TypeSet only(Type type) { return 1U << std::to_underlying(type); }
constexpr TypeSet only(Guise guise) { return 0x100U << std::to_underlying(guise); }
inline constexpr TypeSet kAnyType = ~0U;

struct Parameter {
  TypeSet types = 0;
  bool takesNull = false;  ///< Otherwise a null fails its row, whatever the function made of the blank cell.
};

using Kernel = void (*)(Call&);

struct Overload {
  std::vector<Parameter> parameters;
  Type result = Type::Null;
  Kernel kernel = nullptr;
  Guise guise = Guise::None;
  bool isVariadic = false;  ///< Whether its one parameter stands for any number of them.

  Parameter parameter(std::size_t argument) const { return parameters[isVariadic ? 0 : argument]; }
};

/// A parameter of which the function asks only whether it is null.
template <TypeSet kTypes>
struct Presence {
  bool isNull;
};
using None = Presence<only(Type::Null)>;

/// A cell of JSON text, as a column of this type holds it.
template <Type kType>
struct Json {
  std::string_view text;
};

template <class T>
inline constexpr Type kTypeOf = std::is_same_v<T, bool>                      ? Type::Bool
                                : std::is_integral_v<T> || std::is_enum_v<T> ? Type::Int
                                : std::is_same_v<T, double>                  ? Type::Double
                                : std::is_base_of_v<List, T>                 ? Type::TextList
                                                                             : Type::Text;
template <Type kType>
inline constexpr Type kTypeOf<Json<kType>> = kType;  // NOLINT(modernize-avoid-c-style-cast): there is none.

template <class T>
inline constexpr Guise kGuiseOf = std::is_same_v<T, Date>                      ? Guise::Date
                                  : std::is_same_v<T, Moment>                  ? Guise::Moment
                                  : std::is_same_v<T, Duration>                ? Guise::Duration
                                  : std::is_same_v<T, Tuple>                   ? Guise::Tuple
                                  : std::is_same_v<T, Match>                   ? Guise::Match
                                  : std::is_same_v<T, Items<std::int64_t>>     ? Guise::IntItems
                                  : std::is_same_v<T, Items<double>>           ? Guise::DoubleItems
                                  : std::is_same_v<T, Items<std::string_view>> ? Guise::TextItems
                                                                               : Guise::None;

template <class T>
using CellOf = std::conditional_t<std::is_enum_v<T>, std::int64_t, T>;

/// Reads an argument as the parameter type T.
template <class T>
class Reader {
 public:
  static constexpr Parameter kParameter{
      kGuiseOf<T> != Guise::None ? only(kGuiseOf<T>)
                                 : only(kTypeOf<T>) | (std::is_integral_v<T> ? only(Type::Bool) : 0)};
  explicit Reader(const Operand& operand)
      : cells_(cellsOf<CellOf<T>>(*operand.values)), mask_(operand.mask()) {}
  T operator[](std::size_t row) const { return static_cast<T>(cells_[row & mask_]); }

 private:
  decltype(cellsOf<CellOf<T>>(std::declval<const Values&>())) cells_;
  std::size_t mask_;
};

/// Integers pass for a double, as in Python.
template <>
class Reader<double> {
 public:
  static constexpr Parameter kParameter{only(Type::Double) | only(Type::Int) | only(Type::Bool)};
  explicit Reader(const Operand& operand)
      : doubles_(operand.values->doubles.data()), ints_(operand.values->ints.data()), mask_(operand.mask()) {}
  double operator[](std::size_t row) const {
    return doubles_ != nullptr ? doubles_[row & mask_] : static_cast<double>(ints_[row & mask_]);
  }

 private:
  const double* doubles_;
  const std::int64_t* ints_;
  std::size_t mask_;
};

template <TypeSet kTypes>
class Reader<Presence<kTypes>> {
 public:
  static constexpr Parameter kParameter{kTypes, true};
  explicit Reader(const Operand& operand) {
    if (operand.values->states.empty()) return;
    states_ = operand.values->states.data();
    mask_ = operand.mask();
  }
  Presence<kTypes> operator[](std::size_t row) const { return {states_[row & mask_] != CellState::Present}; }

 private:
  static constexpr CellState kPresent = CellState::Present;
  const CellState* states_ = &kPresent;
  std::size_t mask_ = 0;
};

template <class T>
class Reader<std::optional<T>> {
 public:
  static constexpr Parameter kParameter{Reader<T>::kParameter.types | only(Type::Null), true};
  explicit Reader(const Operand& operand) : presence_(operand), cells_(operand) {}
  std::optional<T> operator[](std::size_t row) const {
    return presence_[row].isNull ? std::nullopt : std::optional(cells_[row]);
  }

 private:
  Reader<Presence<kAnyType>> presence_;
  Reader<T> cells_;
};

/// All the cells of a constant table, for every row.
template <class T>
class Reader<std::span<const T>> {
 public:
  static constexpr Parameter kParameter{only(kTypeOf<T>)};
  explicit Reader(const Operand& operand) : cells_(cellsOf<T>(*operand.values), operand.values->size) {}
  std::span<const T> operator[](std::size_t /*row*/) const { return cells_; }

 private:
  std::span<const T> cells_;
};

template <auto kFunction, class Out, class... In>
void runRows(Call& call, const Reader<In>... readers) {
  auto* out = cellsOf<CellOf<Out>>(call.result);
  for (std::size_t row = 0, size = call.result.size; row < size; ++row) {
    const Out value = kFunction(Row(call, row), readers[row]...);
    if constexpr (std::is_base_of_v<List, Out>)
      out[row] = value.cell();
    else if constexpr (std::is_same_v<Out, Moment>)
      out[row] = call.arena->copy({reinterpret_cast<const char*>(&value), sizeof value});
    else
      out[row] = static_cast<CellOf<Out>>(value);
  }
}

template <auto kFunction, class Out, class... In>
Overload overloadOf(Out (* /*signature*/)(Row, In...)) {
  return {{Reader<In>::kParameter...},
          kTypeOf<Out>,
          [](Call& call) {
            [&]<std::size_t... kIndex>(std::index_sequence<kIndex...>) {
              runRows<kFunction, Out, In...>(call, Reader<In>(call.arguments[kIndex])...);
            }(std::index_sequence_for<In...>{});
          },
          kGuiseOf<Out>};
}

template <auto kFunction>
Overload overload() {
  return overloadOf<kFunction>(kFunction);
}

template <auto... kFunctions>
std::vector<Overload> overloads() {
  return {overload<kFunctions>()...};
}

/// For a function whose answer for a blank cell is right for a null too, or is put right afterwards.
inline Overload takingNulls(Overload overload) {
  for (Parameter& parameter : overload.parameters) parameter.takesNull = true;
  return overload;
}

using Int = std::int64_t;
using Text = std::string_view;

}  // namespace tenon::expr
