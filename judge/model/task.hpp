// A problem as the pipeline sees it: its definition, with all data named by hash.
#pragma once

#include <boost/describe/class.hpp>

#include <map>
#include <string>
#include <vector>

#include "judge/model/hash.hpp"
#include "judge/model/source.hpp"
#include "problems/definition.hpp"

namespace gavel {

struct Test {
    problems::TestInfo info;
    Hash input;
    Hash answer;
};
BOOST_DESCRIBE_STRUCT(Test, (), (info, input, answer))

struct Task {
    problems::Definition definition;  // Its time limit is set.
    std::map<problems::FileKey, Hash> files;
    std::vector<Test> tests;  // In judging order, samples first.
};
BOOST_DESCRIBE_STRUCT(Task, (), (definition, files, tests))

}  // namespace gavel
