# carom::physics: src/base, src/geometry and src/physics.
find_package(Threads REQUIRED)
find_package(Qhull REQUIRED)
pkg_check_modules(cglm REQUIRED IMPORTED_TARGET cglm)

file(GLOB_RECURSE physics_sources CONFIGURE_DEPENDS src/base/*.c src/geometry/*.c src/physics/*.c)

add_library(carom_physics STATIC ${physics_sources})
add_library(carom::physics ALIAS carom_physics)
carom_configure(carom_physics)
target_include_directories(carom_physics PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(carom_physics PUBLIC PkgConfig::cglm m PRIVATE Threads::Threads Qhull::qhull_r)
