// at school, later
