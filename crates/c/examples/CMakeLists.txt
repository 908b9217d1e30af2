cmake_minimum_required(VERSION 3.15)
project(sign C)

find_package(picnic 3.1 REQUIRED)

add_executable(sign sign.c)
target_link_libraries(sign picnic::picnic)

add_executable(sign_static sign.c)
target_link_libraries(sign_static picnic::picnic_static)
