# What `cmake --install` installs, and the Debian package, which adds the service.
include(GNUInstallDirs)

# The manual page and the completions are made from the commands' own tables.
add_executable(describe_commands)
add_folder_sources(describe_commands "${CMAKE_CURRENT_SOURCE_DIR}/describe")
target_link_libraries(describe_commands PRIVATE gavel_judge)
add_custom_command(OUTPUT gavel.1.gz gavel.bash _gavel DEPENDS describe_commands VERBATIM
                   COMMAND describe_commands "${CMAKE_CURRENT_BINARY_DIR}"
                   COMMAND gzip -9 --no-name --force gavel.1)
add_custom_target(descriptions DEPENDS gavel.1.gz gavel.bash _gavel)
add_dependencies(gavel descriptions)

set(here "${CMAKE_CURRENT_BINARY_DIR}")
include(copyright.cmake)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
install(TARGETS gavel)
install(FILES "${here}/gavel.1.gz" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
install(FILES "${here}/gavel.bash" DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions" RENAME gavel)
install(FILES ../README.md ../CONTRIBUTING.md ../Containerfile ../LICENSE "${here}/copyright" TYPE DOC)
install(DIRECTORY ../docs TYPE DOC)
install(FILES ../config/apparmor-profile ../config/Caddyfile ../config/gavel.service ../config/gavel.toml
              ../config/nginx.conf ../config/seccomp.json
        DESTINATION "${CMAKE_INSTALL_DOCDIR}/config")
# Debian's zsh looks in the first folder below /usr/local, and in the second below /usr.
install(FILES "${here}/_gavel" DESTINATION "${CMAKE_INSTALL_DATADIR}/zsh/site-functions" COMPONENT local)

# Every default is commented out, so that the file never holds a later release back.
file(READ ../config/gavel.toml settings)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ../config/gavel.toml)
string(REGEX REPLACE "\n([a-z_]+ = )" "\n# \\1" settings "${settings}")
string(REPLACE "\n# data = " "\ndata = " settings "${settings}")
file(CONFIGURE OUTPUT gavel.toml CONTENT "${settings}" @ONLY)

set(only_packaged COMPONENT service EXCLUDE_FROM_ALL)
install(FILES "${here}/_gavel" DESTINATION share/zsh/vendor-completions ${only_packaged})
install(FILES "${here}/gavel.toml" DESTINATION /etc/gavel PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ ${only_packaged})
install(FILES ../config/gavel.service DESTINATION lib/systemd/system ${only_packaged})
install(FILES ../config/apparmor-profile DESTINATION share/gavel ${only_packaged})

set(CPACK_GENERATOR DEB)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_COMPONENTS_ALL program service)
set(CPACK_COMPONENTS_GROUPING ALL_COMPONENTS_IN_ONE)
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_PACKAGE_CONTACT "The gavel developers <gavel@example.invalid>" CACHE STRING "The package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION
"Students submit programs in a browser. Gavel runs them in a sandbox, keeps
the scoreboard, and shows the smallest input on which a wrong one fails.
It is one program and one SQLite file.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "adduser, g++, gcc-12-plugin-dev | gcc-14-plugin-dev, mold, tzdata, tzdata-bookworm | tzdata-legacy")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ca-certificates, pandoc, python3")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "default-jdk-headless, nats-server, pypy3")
file(GLOB CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA "${CMAKE_CURRENT_SOURCE_DIR}/debian/*")
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
include(CPack)
