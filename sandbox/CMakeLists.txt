pkg_check_modules(seccomp REQUIRED IMPORTED_TARGET libseccomp)

add_layer(gavel_sandbox Boost::filesystem PkgConfig::seccomp)
