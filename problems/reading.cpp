#include "problems/icpc/reader.hpp"
#include "problems/package.hpp"

namespace gavel::problems {

Reading read_packages(const std::filesystem::path& source, const std::filesystem::path& staging) {
    Workspace workspace{staging};
    return {.packages = {icpc::read({workspace, source, std::filesystem::canonical(source).filename()})}};
}

}  // namespace gavel::problems
