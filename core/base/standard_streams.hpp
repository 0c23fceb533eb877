// Standard output that a stop can interrupt, even while its reader has stopped reading, as a pager does.
#pragma once

#include <stop_token>
#include <string_view>
#include <system_error>

namespace tenon::platform {

/// A program can be started with a standard stream closed. The next file opened would then take its number,
/// and get what is printed. Call this before opening any; using such a stream still fails.
void reserveStandardStreams();

/// Gives `operation_canceled` if `stop` is requested while it waits.
std::error_code writeOutput(std::string_view bytes, const std::stop_token& stop);

}  // namespace tenon::platform
