// What only Linux offers. The rest of core/base keeps to POSIX.1-2024.
#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

namespace tenon::platform {

std::filesystem::path executablePath();
/// The machine's memory in bytes, or the limit of this process's control group where that is lower.
std::uint64_t usableMemory();
/// Whether files in the folder take memory rather than disk, as on a tmpfs.
bool isInMemory(const std::filesystem::path& folder);

/// The rest of core/base builds on these. Descriptors and failures are as in POSIX.
namespace native {

int openNamelessFile(const std::filesystem::path& folder);
void setAside(int file, std::uint64_t offset, std::uint64_t count);
void startSync(int file);
/// A name for the descriptor that other processes can open too.
std::filesystem::path pathOfDescriptor(int descriptor);
std::vector<int> openDescriptors();

void preferHugePages(void* memory, std::size_t bytes);
void* remap(void* memory, std::size_t oldBytes, std::size_t newBytes);

std::vector<int> childProcesses();
/// Descendants whose parents die then become children of this process.
void adoptOrphans();
void dieWithParent();
void nameProcess(const char* name);
/// A descriptor that is readable while a blocked signal waits, and the call that takes one from it.
int watchSignals();
void takeSignal(int watch);

}  // namespace native
}  // namespace tenon::platform
