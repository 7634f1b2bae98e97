find_package(GTest REQUIRED)

add_subdirectory(common/layout)
add_subdirectory(dataset)
