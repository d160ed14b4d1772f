#include "sandbox/libraries.hpp"

#include <link.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace gavel::sandbox {
namespace {

// The executable's own name is empty.
bool is_needed_after_fork(std::string_view path) {
    const std::string_view name = path.substr(path.rfind('/') + 1);
    return name.empty() || name.starts_with("libc.so") || name.starts_with("ld") || name.starts_with("linux-");
}

// Both kinds of advice only save time or memory, so a refusal does not matter.
int shed_library(dl_phdr_info* library, std::size_t /*size*/, void* /*data*/) {
    if (is_needed_after_fork(library->dlpi_name)) {
        return 0;
    }
    const auto page = static_cast<std::uintptr_t>(::sysconf(_SC_PAGESIZE));
    for (const auto& segment : std::span{library->dlpi_phdr, library->dlpi_phnum}) {
        if (segment.p_type != PT_LOAD) {
            continue;
        }
        const std::uintptr_t start = library->dlpi_addr + segment.p_vaddr;
        const std::uintptr_t first_page = start / page * page;
        const std::uintptr_t length = start + segment.p_memsz - first_page;
        ::syscall(SYS_madvise, first_page, length, MADV_DONTFORK);
        if ((segment.p_flags & PF_W) == 0) {
            ::syscall(SYS_madvise, first_page, length, MADV_DONTNEED);
        }
    }
    return 0;
}

}  // namespace

void shed_libraries() {
    ::dl_iterate_phdr(shed_library, nullptr);
}

}  // namespace gavel::sandbox
