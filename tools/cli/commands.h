/* The subcommands of `segue`. Each takes the arguments after its name and returns the exit
 * status. */
#ifndef SEGUE_CLI_COMMANDS_H
#define SEGUE_CLI_COMMANDS_H

#include "options.h"

[[nodiscard]] int execute_check_command(argument_list arguments);
[[nodiscard]] int execute_explore_command(argument_list arguments);
[[nodiscard]] int execute_graph_command(argument_list arguments);
[[nodiscard]] int execute_new_command(argument_list arguments);
[[nodiscard]] int execute_pack_command(argument_list arguments);
[[nodiscard]] int execute_run_command(argument_list arguments);
[[nodiscard]] int execute_replay_command(argument_list arguments);
[[nodiscard]] int execute_test_command(argument_list arguments);

#endif
