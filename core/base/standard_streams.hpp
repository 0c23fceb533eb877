// The terminal or pipes that a command talks through. A stop can interrupt its output, even while the reader
// has stopped reading, as a pager does.
#pragma once

#include <cstdint>
#include <optional>
#include <stop_token>
#include <string_view>
#include <system_error>

namespace tenon::platform {

/// A program can be started with a standard stream closed. The next file opened would then take its number,
/// and get what is printed. Call this before opening any; using such a stream still fails.
void reserveStandardStreams();

/// Gives `operation_canceled` if `stop` is requested while it waits.
std::error_code writeOutput(std::string_view bytes, const std::stop_token& stop);

/// Whether a person is there to answer on standard input.
bool inputIsTerminal();

enum class StandardStream : std::uint8_t { Output, Error };
/// The width in characters, or nothing if the stream is not a terminal.
std::optional<std::size_t> terminalWidth(StandardStream stream);

/// Makes Ctrl+C and the like call `handler`, which runs as a signal handler; a second Ctrl+C ends the
/// process. Writing to a closed pipe or past a size limit then fails instead of ending it, so that it can
/// clean up.
void onInterrupt(void (*handler)(int));

}  // namespace tenon::platform
