#include "core/plan/holders.hpp"

namespace tenon {

void HolderBudget::charge(const Holder& holder, std::uint64_t bytes) {
  const std::scoped_lock lock(mutex_);
  bytes_[holder] += bytes;
  total_ += bytes;
  if (total_ <= (anySpills_ ? limitBytes_ / 2 : limitBytes_)) return;
  // One that has over half will have to spill in any case, and that may leave room for this one.
  for (const auto& [earlier, size] : bytes_)
    if (earlier != holder && size > limitBytes_ / 2) throw MustSpill(earlier);
  throw MustSpill(holder);
}

std::uint64_t HolderBudget::bytesOf(const Holder& holder) const {
  const std::scoped_lock lock(mutex_);
  return bytes_.contains(holder) ? bytes_.at(holder) : 0;
}

}  // namespace tenon
