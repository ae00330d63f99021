install(DIRECTORY ${SOURCE}/include/cglm TYPE INCLUDE)
describe(cglm LICENSE "" "")
