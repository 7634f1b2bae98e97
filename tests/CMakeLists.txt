find_package(GTest REQUIRED)

add_subdirectory(common/image)
add_subdirectory(common/layout)
add_subdirectory(dataset)
add_subdirectory(dataset/generator)
