#include "core/ops/join_watch.hpp"

#include <algorithm>

namespace tenon {
namespace {

FieldMask keyMask(const Schema& schema, const std::vector<KeyColumn>& keys) {
  FieldMask mask(schema.size());
  for (const KeyColumn& key : keys) mask[key.column] = true;
  return mask;
}

}  // namespace

KeySample::KeySample(const Schema& schema, const std::vector<KeyColumn>& keys, std::size_t mostRows)
    : builder_(schema, keyMask(schema, keys), 1),
      room_(std::ranges::contains(keys, Type::Text, &KeyColumn::comparedAs) ? mostRows : 0) {
  for (const KeyColumn& key : keys) columns_.push_back(key.column);
}

void KeySample::add(const Batch& batch) {
  const std::scoped_lock lock(mutex_);
  const std::size_t count = std::min<std::size_t>(room_, batch.rowCount);
  room_ -= count;
  if (count > 0) builder_.append(builder_.keep(slice(batch, 0, count), 0));
}

std::vector<SharedValues> KeySample::take() {
  const Batch rows = builder_.finish();
  std::vector<SharedValues> keys;
  keys.reserve(columns_.size());
  for (const std::size_t column : columns_) keys.push_back(rows.columns[column].values());
  return keys;
}

}  // namespace tenon
