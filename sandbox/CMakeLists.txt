pkg_check_modules(seccomp REQUIRED IMPORTED_TARGET libseccomp)

add_layer(gavel_sandbox Boost::filesystem PkgConfig::seccomp)

# Lazy binding would look up the same symbols again in every forked child.
target_link_options(gavel_sandbox INTERFACE LINKER:-z,now)
# A forked child cannot bind a symbol lazily: see libraries.hpp.
target_link_options(gavel_sandbox INTERFACE "LINKER:-z,now")
