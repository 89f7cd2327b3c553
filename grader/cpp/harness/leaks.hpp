// Part of the harness. It finds the heap blocks that nothing points to when a program ends.
// LeakSanitizer cannot: it needs ptrace, which the sandbox forbids.
#pragma once

#include <dlfcn.h>
#include <link.h>
#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>

// From the sanitizers' headers, not all of which g++ installs. The harness also links without them.
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" {
[[gnu::weak]] int __sanitizer_install_malloc_and_free_hooks(void (*)(const volatile void*, size_t),
                                                            void (*)(const volatile void*));
[[gnu::weak]] int __sanitizer_get_ownership(const volatile void* block);
[[gnu::weak]] size_t __sanitizer_get_allocated_size(const volatile void* block);
[[gnu::weak]] size_t __asan_get_alloc_stack(const void* block, void** stack, size_t most,
                                            int* thread);
[[gnu::weak]] void* __asan_get_current_fake_stack();
[[gnu::weak]] void* __asan_addr_is_in_fake_stack(void* stack, const void* address, void** begin,
                                                 void** end);
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

namespace fenkit::leaks {

enum class Reach : uint8_t { None, FromLeak, FromRoot };

struct Block {
  const char* start;
  uint32_t size;
  Reach reach;
};

// More than fit into any limit on memory. Only the pages that are used count.
constexpr size_t kMaxBlocks = size_t{1} << 26;
// The program is not position-independent, so its own code has the low addresses.
constexpr uintptr_t kProgramEnd = 0x7000'0000;

// These lie outside the heap and the program's data, so that they keep nothing alive.
inline Block* blocks = nullptr;  // Freed ones too, until forgetFreed().
inline size_t* waiting = nullptr;
inline size_t blockCount = 0;
inline size_t waitingCount = 0;
inline size_t nextTidying = size_t{1} << 16;
inline pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
inline thread_local bool busy = false;
inline int exitCode = 0;
inline pid_t process = 0;
inline const char* stackEnd = nullptr;  // Null once main() has returned.

// Leaves them sorted.
inline void forgetFreed() {
  std::qsort(blocks, blockCount, sizeof(Block), [](const void* left, const void* right) {
    const char* a = static_cast<const Block*>(left)->start;
    const char* b = static_cast<const Block*>(right)->start;
    return a < b ? -1 : static_cast<int>(a > b);
  });
  size_t kept = 0;
  for (size_t i = 0; i < blockCount; i++) {
    const char* start = blocks[i].start;
    if ((kept == 0 || blocks[kept - 1].start != start) && __sanitizer_get_ownership(start) != 0) {
      blocks[kept++] = {start, static_cast<uint32_t>(__sanitizer_get_allocated_size(start)), {}};
    }
  }
  blockCount = kept;
}

inline void noteBlock(const volatile void* start, size_t /*size*/) {
  if (busy) {
    return;
  }
  busy = true;
  pthread_mutex_lock(&mutex);
  if (blockCount == nextTidying) {
    forgetFreed();
    nextTidying = 2 * blockCount + (size_t{1} << 16);
  }
  if (blockCount < kMaxBlocks) {
    blocks[blockCount++].start = const_cast<const char*>(static_cast<const volatile char*>(start));
  }
  pthread_mutex_unlock(&mutex);
  busy = false;
}

// Marks each block, but `self`, that a word of this memory points into.
inline void markFrom(const void* memory, size_t size, Reach reach, const Block* self = nullptr) {
  const auto first = reinterpret_cast<uintptr_t>(memory);
  for (size_t at = -first % sizeof(char*); at + sizeof(char*) <= size; at += sizeof(char*)) {
    const char* word = *reinterpret_cast<const char* const*>(static_cast<const char*>(memory) + at);
    size_t after = 0;
    for (size_t end = word != nullptr ? blockCount : 0; after < end;) {
      const size_t middle = (after + end) / 2;
      blocks[middle].start <= word ? after = middle + 1 : end = middle;
    }
    Block* block = after > 0 ? &blocks[after - 1] : nullptr;
    // An array from new[] that has no items is known by its end.
    if (block != nullptr && block != self && block->reach == Reach::None &&
        word <= block->start + block->size) {
      block->reach = reach;
      waiting[waitingCount++] = after - 1;
    }
  }
}

inline int markFromLibrary(dl_phdr_info* library, size_t /*size*/, void* /*unused*/) {
  const bool isSanitizer = std::strstr(library->dlpi_name, "san.so") != nullptr;
  for (size_t i = 0; i < library->dlpi_phnum && !isSanitizer; i++) {
    const ElfW(Phdr)& segment = library->dlpi_phdr[i];
    if (segment.p_type == PT_LOAD && (segment.p_flags & PF_W) != 0) {
      // NOLINTNEXTLINE(performance-no-int-to-ptr)
      markFrom(reinterpret_cast<void*>(library->dlpi_addr + segment.p_vaddr), segment.p_memsz,
               Reach::FromRoot);
    } else if (segment.p_type == PT_TLS && library->dlpi_tls_data != nullptr) {
      markFrom(library->dlpi_tls_data, segment.p_memsz, Reach::FromRoot);
    }
  }
  return 0;
}

// The functions that called exit() still hold their variables, which AddressSanitizer may have
// moved to a stack of its own.
inline void markFromStack() {
  auto* const* word = static_cast<const char* const*>(__builtin_frame_address(0));
  for (; static_cast<const void*>(word) < stackEnd; word++) {
    markFrom(static_cast<const void*>(word), sizeof *word, Reach::FromRoot);
    void* begin = nullptr;
    void* end = nullptr;
    if (__asan_addr_is_in_fake_stack(__asan_get_current_fake_stack(), *word, &begin, &end) !=
        nullptr) {
      markFrom(begin, static_cast<size_t>(static_cast<char*>(end) - static_cast<char*>(begin)),
               Reach::FromRoot);
    }
  }
}

// Returns if a library made the block for itself, as the loader does for each thread.
inline void reportIfOfProgram(const Block& block) {
  void* stack[30];
  int thread = 0;
  const size_t depth = __asan_get_alloc_stack(block.start, stack, 30, &thread);
  Dl_info caller{};
  if (depth < 2 ||
      (dladdr(stack[1], &caller) != 0 && std::strstr(caller.dli_fname, "/ld-") != nullptr)) {
    return;
  }
  size_t shown = 0;
  for (size_t i = 1; i < depth; i++) {
    if (reinterpret_cast<uintptr_t>(stack[i]) < kProgramEnd) {
      if (shown == 0) {
        std::fflush(nullptr);
        dprintf(STDERR_FILENO, "==1==ERROR: LeakSanitizer: detected memory leaks\n");
      }
      dprintf(STDERR_FILENO, "    #%zu %p  (/program+%p)\n", shown++, stack[i], stack[i]);
    }
  }
  if (shown > 0) {
    _exit(exitCode);
  }
}

inline void check() {
  if (getpid() != process) {
    return;
  }
  busy = true;
  pthread_mutex_lock(&mutex);
  forgetFreed();
  dl_iterate_phdr(markFromLibrary, nullptr);
  // The C library keeps the values of pthread_setspecific() in the thread's own record.
  markFrom(reinterpret_cast<void*>(pthread_self()), 1536, Reach::FromRoot);  // NOLINT
  markFromStack();
  while (waitingCount > 0) {
    const Block& block = blocks[waiting[--waitingCount]];
    markFrom(block.start, block.size, Reach::FromRoot);
  }
  for (const Block* block = blocks; block < blocks + blockCount; block++) {
    if (block->reach != Reach::FromRoot) {
      markFrom(block->start, block->size, Reach::FromLeak, block);
    }
  }
  // The head of a lost list says more than its tail. A lost ring has no head.
  for (const Reach reach : {Reach::None, Reach::FromLeak}) {
    for (const Block* block = blocks; block < blocks + blockCount; block++) {
      if (block->reach == reach) {
        reportIfOfProgram(*block);
      }
    }
  }
  pthread_mutex_unlock(&mutex);
}

// Call it before the program's static initialisers, so that the check follows their destructors.
inline void checkAtExit(int code, const void* endOfStack) {
  void* memory = mmap(nullptr, kMaxBlocks * (sizeof(Block) + sizeof(size_t)),
                      PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED) {
    _exit(1);
  }
  blocks = static_cast<Block*>(memory);
  waiting = reinterpret_cast<size_t*>(blocks + kMaxBlocks);
  exitCode = code;
  process = getpid();
  stackEnd = static_cast<const char*>(endOfStack);
  __sanitizer_install_malloc_and_free_hooks(noteBlock, [](const volatile void*) {});
  std::atexit(check);
}

}  // namespace fenkit::leaks
