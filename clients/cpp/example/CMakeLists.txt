# A project of its own, which needs an installed LayoutEnv: see docs/clients.md.
cmake_minimum_required(VERSION 3.22)
project(GreedyAgent LANGUAGES CXX)

find_package(LayoutEnv 2.0 REQUIRED)

add_executable(greedy_agent greedy_agent.cc)
target_link_libraries(greedy_agent PRIVATE LayoutEnv::client)
