#include "sandbox/helper/toolchain.hpp"

#include <glob.h>

#include <initializer_list>

namespace gavel::sandbox {
namespace {

std::vector<std::filesystem::path> matching(std::initializer_list<const char*> patterns) {
    std::vector<std::filesystem::path> paths;
    for (const char* pattern : patterns) {
        glob_t found{};
        if (::glob(pattern, GLOB_BRACE, nullptr, &found) == 0) {
            paths.insert(paths.end(), found.gl_pathv, found.gl_pathv + found.gl_pathc);
        }
        ::globfree(&found);
    }
    return paths;
}

}  // namespace

std::vector<std::filesystem::path> toolchain_paths() {
    // Debian keeps shared libraries in a folder of their own, so the rest of /usr/lib can stay out.
    const bool multiarch = !matching({"/usr/lib/*-linux-gnu*/libc.so.6"}).empty();
    return matching({
        "/usr/{bin,include,lib64}",
        multiarch ? "/usr/lib/{*-linux-gnu*,ld-linux-*,gcc,mold,clang,llvm-*,locale,jvm,python3*,pypy3*}" : "/usr/lib",
        "/usr/libexec/{gcc,mold}",
        "/usr/share/pandoc",
        "/etc/{alternatives,ld.so.cache}",
    });
}

}  // namespace gavel::sandbox
