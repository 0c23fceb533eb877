#include "core/base/linux_calls.hpp"

#include <fcntl.h>
#include <linux/magic.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <csignal>
#include <fstream>
#include <string>
#include <tuple>

#include "core/base/descriptor.hpp"

namespace tenon::platform {
namespace {

namespace fs = std::filesystem;

// A group's parents limit it too. In a container the group's own folder is the root.
void lowerToGroupLimit(const std::filesystem::path& root, std::filesystem::path group, const char* file,
                       std::uint64_t& bytes) {
  for (group = group.relative_path();; group = group.parent_path()) {
    if (std::uint64_t limit = 0; std::ifstream(root / group / file) >> limit) bytes = std::min(bytes, limit);
    if (group.empty()) return;
  }
}

pid_t numberAt(std::string_view text) {
  pid_t number = 0;
  std::from_chars(text.begin(), text.end(), number);
  return number;
}

// `stat` reads "pid (name) state parent ...", and the name may hold anything.
pid_t parentOf(pid_t process) {
  const Descriptor file(::open(("/proc/" + std::to_string(process) + "/stat").c_str(), O_RDONLY));
  std::array<char, 256> bytes{};
  const ssize_t count = ::read(file.number(), bytes.data(), bytes.size());
  if (count <= 0) return 0;
  const std::string_view stat(bytes.data(), static_cast<std::size_t>(count));
  return numberAt(stat.substr(stat.rfind(')') + std::string_view(") S ").size()));
}

// The entries that have a number for a name, and 0 for each other.
std::vector<int> numbersIn(const fs::path& folder) {
  std::vector<int> numbers;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); entry != fs::directory_iterator(); entry.increment(error))
    numbers.push_back(numberAt(entry->path().filename().native()));
  return numbers;
}

}  // namespace

std::filesystem::path executablePath() { return std::filesystem::read_symlink("/proc/self/exe"); }

std::uint64_t usableMemory() {
  auto bytes = static_cast<std::uint64_t>(::sysconf(_SC_PHYS_PAGES) * ::sysconf(_SC_PAGESIZE));
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    constexpr std::string_view kVersion2 = "0::";
    constexpr std::string_view kVersion1 = ":memory:";
    if (line.starts_with(kVersion2))
      lowerToGroupLimit("/sys/fs/cgroup", line.substr(kVersion2.size()), "memory.max", bytes);
    else if (const std::size_t at = line.find(kVersion1); at != std::string::npos)
      lowerToGroupLimit("/sys/fs/cgroup/memory", line.substr(at + kVersion1.size()), "memory.limit_in_bytes",
                        bytes);
  }
  return bytes;
}

bool isInMemory(const std::filesystem::path& folder) {
  struct statfs status{};
  return ::statfs(folder.c_str(), &status) == 0 &&
         (status.f_type == TMPFS_MAGIC || status.f_type == RAMFS_MAGIC);
}

namespace native {

int openNamelessFile(const fs::path& folder) {
  return ::open(folder.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, 0600);
}

void setAside(int file, std::uint64_t offset, std::uint64_t count) {
  ::fallocate(file, FALLOC_FL_KEEP_SIZE, static_cast<off_t>(offset), static_cast<off_t>(count));
}

void startSync(int file) { ::sync_file_range(file, 0, 0, SYNC_FILE_RANGE_WRITE); }

fs::path pathOfDescriptor(int descriptor) {
  return fs::canonical("/proc/self/fd") / std::to_string(descriptor);
}

std::vector<int> openDescriptors() { return numbersIn("/proc/self/fd"); }

void preferHugePages(void* memory, std::size_t bytes) { ::madvise(memory, bytes, MADV_HUGEPAGE); }

void* remap(void* memory, std::size_t oldBytes, std::size_t newBytes) {
  return ::mremap(memory, oldBytes, newBytes, MREMAP_MAYMOVE);
}

std::vector<int> childProcesses() {
  std::vector<int> processes = numbersIn("/proc");
  std::erase_if(processes, [](pid_t id) { return id <= 0 || parentOf(id) != ::getpid(); });
  return processes;
}

void adoptOrphans() { ::prctl(PR_SET_CHILD_SUBREAPER, 1); }
void dieWithParent() { ::prctl(PR_SET_PDEATHSIG, SIGKILL); }
void nameProcess(const char* name) { ::prctl(PR_SET_NAME, name); }

int watchSignals() {
  sigset_t all;
  ::sigfillset(&all);
  return ::signalfd(-1, &all, SFD_CLOEXEC);
}

void takeSignal(int watch) {
  signalfd_siginfo signal{};
  std::ignore = ::read(watch, &signal, sizeof signal);
}

}  // namespace native
}  // namespace tenon::platform
