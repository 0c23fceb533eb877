// Python's comparisons and truth tests on one row.
#pragma once

#include <algorithm>
#include <cstring>
#include <functional>
#include <vector>

#include "core/expr/arithmetic.hpp"
#include "core/expr/dates.hpp"
#include "core/expr/kernel.hpp"

namespace tenon::expr {

/// Has the sign of `a - b` by exact value: converting the integer would make 2^53 + 1 equal to 2^53.
inline double exactDifference(Int a, double b) {
  const auto rounded = static_cast<double>(a);
  if (rounded != b) return rounded - b;
  return b >= kIntLimit ? -1 : static_cast<double>(a - static_cast<Int>(b));
}

template <class Test, class T>
bool compareAlike(Row /*row*/, T a, T b) {
  return Test{}(a, b);
}

template <class Test>
bool compareIntToDouble(Row /*row*/, Int a, double b) {
  return Test{}(exactDifference(a, b), 0.0);
}

template <class Test>
bool compareDoubleToInt(Row /*row*/, double a, Int b) {
  return Test{}(0.0, exactDifference(b, a));
}

template <class Test>
bool compareLists(Row /*row*/, List a, List b) {
  for (std::size_t i = 0; i < std::min(a.size(), b.size()); ++i)
    if (a[i] != b[i]) return Test{}(a[i], b[i]);
  return Test{}(a.size(), b.size());
}

template <class Test>
std::vector<Overload> ordering() {
  return overloads<compareAlike<Test, Int>, compareIntToDouble<Test>, compareDoubleToInt<Test>,
                   compareAlike<Test, double>, compareAlike<Test, Text>, compareLists<Test>,
                   compareAlike<Test, Date>, compareAlike<Test, Duration>, compareMoments<Test>>();
}

/// Against a short constant, the padding lets this compare one word, with no branch that depends on the data.
inline bool equalTexts(Row /*row*/, Text a, Text b) {
  std::uint64_t wordOfA = 0;
  std::uint64_t wordOfB = 0;
  if (b.size() >= sizeof wordOfB) return a == b;
  std::memcpy(&wordOfA, a.data(), sizeof wordOfA);
  std::memcpy(&wordOfB, b.data(), sizeof wordOfB);
  const std::uint64_t used = (std::uint64_t{1} << (8 * b.size())) - 1;
  return (((wordOfA ^ wordOfB) & used) | (a.size() ^ b.size())) == 0;
}

template <TypeSet kLeft, TypeSet kRight>
bool bothNull(Row /*row*/, Presence<kLeft> a, Presence<kRight> b) {
  return a.isNull && b.isNull;
}

/// Compares all cells as values, then mends the rows with a null, which equals only another null.
template <auto kEqual>
Overload equality() {
  static const Overload kOfValues = takingNulls(overload<kEqual>());
  return {kOfValues.parameters, Type::Bool, [](Call& call) {
            kOfValues.kernel(call);
            if (call.arguments[0].values->states.empty() && call.arguments[1].values->states.empty()) return;
            const Reader<Presence<kAnyType>> a(call.arguments[0]);
            const Reader<Presence<kAnyType>> b(call.arguments[1]);
            // Two nulls are blank cells, and so equal already.
            for (std::size_t row = 0; row < call.result.size; ++row)
              call.result.ints[row] &= static_cast<Int>(a[row].isNull == b[row].isNull);
          }};
}

inline std::vector<Overload> equalities() {
  using Equal = std::equal_to<>;
  constexpr TypeSet kComparable = kAnyType & ~(only(Type::Nested) | only(Guise::Tuple) | only(Guise::Match));
  return {equality<compareAlike<Equal, Int>>(),
          equality<compareIntToDouble<Equal>>(),
          equality<compareDoubleToInt<Equal>>(),
          equality<compareAlike<Equal, double>>(),
          equality<equalTexts>(),
          equality<compareLists<Equal>>(),
          equality<compareAlike<Equal, Date>>(),
          equality<compareAlike<Equal, Duration>>(),
          equality<equalMoments>(),
          overload<bothNull<kAnyType, only(Type::Null)>>(),
          overload<bothNull<only(Type::Null), kAnyType>>(),
          overload<bothNull<kComparable, kComparable>>()};
}

template <class T>
bool isAmongSorted(Row /*row*/, std::optional<T> value, std::span<const T> sorted) {
  // A binary search would find NaN anywhere.
  const auto found = value ? std::ranges::lower_bound(sorted, *value) : sorted.end();
  return found != sorted.end() && *found == value;
}

inline bool negateTruth(Row /*row*/, Int a) { return a == 0; }
inline bool eitherTruth(Row /*row*/, Int a, Int b) { return (a | b) != 0; }

template <class T>
bool truthOfNumber(Row /*row*/, T a) {
  return a != T{};
}
inline bool truthOfText(Row /*row*/, Text a) { return !a.empty(); }
inline bool truthOfList(Row /*row*/, List a) { return a.size() > 0; }
inline bool truthOfNested(Row /*row*/, Json<Type::Nested> a) {
  return !a.text.empty() && a.text != "[]" && a.text != "{}";
}
inline bool isPresent(Row /*row*/, Presence<kAnyType> a) { return !a.isNull; }

inline std::vector<Overload> truths() {
  auto all = overloads<truthOfNumber<Int>, truthOfNumber<double>, truthOfText, truthOfList, truthOfNested,
                       truthOfNumber<Duration>, isPresent>();
  std::ranges::transform(all, all.begin(), takingNulls);
  return all;
}

}  // namespace tenon::expr
