#include "judge/cli/cli.hpp"
#include "web/server.hpp"

int main(int argc, char** argv) {
    return gavel::cli::run(argc, argv, gavel::web::serve);
}
