// How `min` and `max` compare, here and on Beam.
#pragma once

#include "core/ops/accumulators.hpp"

namespace tenon {

struct ExportedExtreme {
  AggregateFunction function;
  TextOrder order;
  std::string_view code;
};

/// What Export writes as a Combine's `fn`, and Tenon knows by its text. Beam's own fail on a null, and
/// compare all texts by their bytes.
inline constexpr auto kExportedExtremes = std::to_array<ExportedExtreme>({
    {AggregateFunction::Min, TextOrder::Bytes,
     "lambda values: min((v for v in values if v is not None and v == v), default=None)"},
    {AggregateFunction::Max, TextOrder::Bytes,
     "lambda values: max((v for v in values if v is not None and v == v), default=None)"},
    {AggregateFunction::Min, TextOrder::Times,
     "lambda times: min(filter(None, times), key=lambda time: time.rstrip('Z'), default=None)"},
    {AggregateFunction::Max, TextOrder::Times,
     "lambda times: max(filter(None, times), key=lambda time: time.rstrip('Z'), default=None)"},
    {AggregateFunction::Min, TextOrder::Numbers,
     "lambda texts: min((t for t in texts if t is not None), key=__import__('decimal').Decimal, "
     "default=None)"},
    {AggregateFunction::Max, TextOrder::Numbers,
     "lambda texts: max((t for t in texts if t is not None), key=__import__('decimal').Decimal, "
     "default=None)"},
});

}  // namespace tenon
