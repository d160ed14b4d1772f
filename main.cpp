#include "judge/cli/cli.hpp"
#include "sandbox/slot.hpp"
#include "web/server.hpp"

int main(int argc, char** argv) {
    if (argc == 2 && argv[1] == gavel::sandbox::helper_argument) {
        return gavel::sandbox::helper_main();
    }
    return gavel::cli::run(argc, argv, gavel::web::serve);
}
