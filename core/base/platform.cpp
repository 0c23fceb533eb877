#include "core/base/platform.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <linux/magic.h>
#include <oneapi/tbb/scalable_allocator.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <cerrno>
#include <climits>
#include <csignal>
#include <cstring>
#include <fstream>
#include <new>
#include <string>
#include <system_error>
#include <vector>

#include "core/base/machine.hpp"

namespace tenon::platform {
namespace {

constexpr std::size_t kHugePage = std::size_t{2} << 20U;
// Smaller blocks, such as one batch's buffers, are recycled instead, and so stay in cache.
constexpr std::size_t kLargeBlock = 2 * kHugePage;

// The sanitizers follow only what comes from the standard allocator.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
constexpr bool kSanitized = true;
#else
constexpr bool kSanitized = false;
#endif

// Repeats a call that a signal interrupted.
template <class Call>
auto checkedCall(Call call) {
  for (;;) {
    const auto result = call();
    if (result >= 0) return result;
    if (errno != EINTR) throw std::system_error(errno, std::generic_category());
  }
}

std::size_t wholeHugePages(std::size_t bytes) { return (bytes + kHugePage - 1) / kHugePage * kHugePage; }

// A group's parents limit it too. In a container the group's own folder is the root.
void lowerToGroupLimit(const std::filesystem::path& root, std::filesystem::path group, const char* file,
                       std::uint64_t& bytes) {
  for (group = group.relative_path();; group = group.parent_path()) {
    if (std::uint64_t limit = 0; std::ifstream(root / group / file) >> limit) bytes = std::min(bytes, limit);
    if (group.empty()) return;
  }
}

// With few sizes, a batch gets the very blocks that the one before gave back, which are still in cache.
std::size_t inSizeClass(std::size_t bytes) {
  constexpr std::size_t kFinelyGraded = 8192;
  if (bytes <= kFinelyGraded) return bytes;
  const std::size_t step = std::bit_floor(bytes) / 2;
  return (bytes + step - 1) / step * step;
}

}  // namespace

File File::openToRead(const std::filesystem::path& path) {
  return File(checkedCall([&] { return ::open(path.c_str(), O_RDONLY | O_CLOEXEC); }));
}

File File::create(const std::filesystem::path& path) {
  return File(
      checkedCall([&] { return ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666); }));
}

File File::createScratch(const std::filesystem::path& folder) {
  const int nameless = ::open(folder.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, 0600);
  if (nameless >= 0) return File(nameless);
  // Not every file system has nameless files.
  std::string name = folder / ".tenon-XXXXXX";
  File file(checkedCall([&] { return ::mkostemp(name.data(), O_CLOEXEC); }));
  ::unlink(name.c_str());
  return file;
}

File::~File() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

FileStamp File::stamp() const {
  struct stat status{};
  checkedCall([&] { return ::fstat(descriptor_, &status); });
  return {.identity = status.st_ino,
          .size = static_cast<std::uint64_t>(status.st_size),
          .changedNanoseconds = status.st_ctim.tv_sec * 1'000'000'000 + status.st_ctim.tv_nsec};
}

std::size_t File::read(std::uint64_t offset, std::span<char> bytes) const {
  std::size_t done = 0;
  while (done < bytes.size()) {
    const auto count = checkedCall([&] {
      return ::pread(descriptor_, bytes.data() + done, bytes.size() - done,
                     static_cast<off_t>(offset + done));
    });
    if (count == 0) break;
    done += static_cast<std::size_t>(count);
  }
  return done;
}

void File::write(std::uint64_t offset, std::string_view bytes) const {
  for (std::size_t done = 0; done < bytes.size();) {
    done += static_cast<std::size_t>(checkedCall([&] {
      return ::pwrite(descriptor_, bytes.data() + done, bytes.size() - done,
                      static_cast<off_t>(offset + done));
    }));
  }
}

void File::write(std::uint64_t offset, std::span<const std::string_view> pieces) const {
  std::vector<iovec> left;
  for (const std::string_view piece : pieces)
    if (!piece.empty()) left.push_back({const_cast<char*>(piece.data()), piece.size()});
  for (std::span next(left); !next.empty();) {
    auto done = static_cast<std::size_t>(checkedCall([&] {
      return ::pwritev(descriptor_, next.data(), std::min<int>(std::ssize(next), IOV_MAX),
                       static_cast<off_t>(offset));
    }));
    offset += done;
    for (; !next.empty() && done >= next[0].iov_len; next = next.subspan(1)) done -= next[0].iov_len;
    if (done > 0) next[0] = {static_cast<char*>(next[0].iov_base) + done, next[0].iov_len - done};
  }
}

void File::setAside(std::uint64_t offset, std::uint64_t count) const {
  ::fallocate(descriptor_, FALLOC_FL_KEEP_SIZE, static_cast<off_t>(offset), static_cast<off_t>(count));
}

void File::resize(std::uint64_t size) const {
  checkedCall([&] { return ::ftruncate(descriptor_, static_cast<off_t>(size)); });
}

void File::startSync() const { ::sync_file_range(descriptor_, 0, 0, SYNC_FILE_RANGE_WRITE); }

void File::sync() const {
  checkedCall([&] { return ::fsync(descriptor_); });
}

void File::close() {
  if (::close(std::exchange(descriptor_, -1)) < 0) throw std::system_error(errno, std::generic_category());
}

void* allocate(std::size_t bytes) {
  if (kSanitized) return ::operator new(bytes);
  if (bytes < kLargeBlock) {
    if (void* memory = scalable_malloc(inSizeClass(bytes))) return memory;
    throw std::bad_alloc();
  }
  void* memory =
      ::mmap(nullptr, wholeHugePages(bytes), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw std::bad_alloc();
  ::madvise(memory, wholeHugePages(bytes), MADV_HUGEPAGE);
  return memory;
}

void* reallocate(void* memory, std::size_t oldBytes, std::size_t newBytes, std::size_t usedBytes) {
  if (!kSanitized && oldBytes >= kLargeBlock) {
    void* moved = ::mremap(memory, wholeHugePages(oldBytes), wholeHugePages(newBytes), MREMAP_MAYMOVE);
    if (moved == MAP_FAILED) throw std::bad_alloc();
    return moved;
  }
  void* larger = allocate(newBytes);
  std::memcpy(larger, memory, usedBytes);
  release(memory, oldBytes);
  return larger;
}

void release(void* memory, std::size_t bytes) noexcept {
  if (kSanitized)
    ::operator delete(memory);
  else if (bytes < kLargeBlock)
    scalable_free(memory);
  else
    ::munmap(memory, wholeHugePages(bytes));
}

void onInterrupt(void (*handler)(int)) {
  struct sigaction action{};
  action.sa_handler = handler;
  action.sa_flags = static_cast<int>(SA_RESETHAND);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) ::sigaction(signal, &action, nullptr);
  action = {};
  action.sa_handler = SIG_IGN;
  for (const int signal : {SIGPIPE, SIGXFSZ}) ::sigaction(signal, &action, nullptr);
}

std::filesystem::path executablePath() { return std::filesystem::read_symlink("/proc/self/exe"); }

void* loadSymbol(const std::filesystem::path& library, const char* name) {
  void* handle = ::dlopen(library.c_str(), RTLD_LAZY | RTLD_LOCAL);
  void* symbol = handle != nullptr ? ::dlsym(handle, name) : nullptr;
  if (symbol == nullptr)
    throw std::runtime_error(::dlerror());  // NOLINT(concurrency-mt-unsafe): glibc's is per thread.
  return symbol;
}

std::optional<std::size_t> terminalWidth(StandardStream stream) {
  constexpr std::size_t kUsualWidth = 80;
  winsize size{};
  if (::ioctl(stream == StandardStream::Output ? STDOUT_FILENO : STDERR_FILENO, TIOCGWINSZ, &size) < 0)
    return std::nullopt;
  return size.ws_col > 0 ? size.ws_col : kUsualWidth;
}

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

}  // namespace tenon::platform
