// What the operating system says of this machine's memory and disks.
#pragma once

#include <cstdint>
#include <filesystem>

namespace tenon::platform {

/// The machine's memory in bytes, or the limit of this process's control group where that is lower.
std::uint64_t usableMemory();

/// Whether files in the folder take memory rather than disk, as on a tmpfs.
bool isInMemory(const std::filesystem::path& folder);

}  // namespace tenon::platform
