// Beam's windows of time, on rows whose last three columns are a timestamp and the start and end of a window,
// all in microseconds since 1970. A row that is in several windows is there once for each.
#pragma once

#include "core/exec/stream.hpp"

namespace tenon {

inline constexpr std::size_t kTimeColumns = 3;

/// Beam's timestamp for a row that was given none.
inline constexpr std::int64_t kEarliestTime = -9'223'372'036'854'775'000;
inline constexpr std::int64_t kGlobalWindowEnd = 9'223'371'950'454'775'000;
/// What a group gives is stamped this long before the end of its window.
inline constexpr std::int64_t kLastInstant = 1000;

struct Windowing {
  enum class Kind : std::uint8_t { Global, Fixed, Sliding, Sessions };

  Kind kind = Kind::Global;
  std::int64_t size = 0;    ///< For Sessions, the gap.
  std::int64_t period = 0;  ///< From one start to the next.
  std::int64_t offset = 0;  ///< Less than `period`.

  bool isGlobal() const { return kind == Kind::Global; }
  bool operator==(const Windowing&) const = default;
};

/// Replaces each row's window. A session is that of its one row, until a SessionTable merges it.
std::shared_ptr<const Operator> makeWindowAssigner(Windowing windowing);

}  // namespace tenon
