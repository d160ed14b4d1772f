add_test_program(gavel_web)
