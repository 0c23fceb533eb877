// A list or a row holds NaN and the infinities as texts, since JSON has no word for them. Written as they
// are, they would be texts in the file.
#pragma once

#include "core/io/text/row_writer.hpp"

namespace tenon {

/// A JSON writer that treats them as it does a field's own number: NaN is null, and an infinity an error.
std::shared_ptr<const RowWriter> makeJsonFileWriter(const Schema& schema);

}  // namespace tenon
