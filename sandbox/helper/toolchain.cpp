#include "sandbox/helper/toolchain.hpp"

#include "sandbox/system.hpp"

namespace gavel::sandbox {

std::vector<std::filesystem::path> toolchain_paths() {
    // Debian keeps shared libraries in a folder of their own, so the rest of /usr/lib can stay out.
    const bool multiarch = !paths_matching({"/usr/lib/*-linux-gnu*/libc.so.6"}).empty();
    return paths_matching({
        "/usr/{bin,include,lib64}",
        multiarch ? "/usr/lib/{*-linux-gnu*,ld-linux-*,gcc,mold,clang,llvm-*,locale,jvm,python3*,pypy3*}" : "/usr/lib",
        "/usr/lib/linux/uapi",  // From Debian 13 on, <asm/...> links there.
        "/usr/libexec/{gcc,mold}",
        "/usr/share/pandoc",
        "/etc/{alternatives,ld.so.cache}",
    });
}

}  // namespace gavel::sandbox
