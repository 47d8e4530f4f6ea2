"""A kit of masters and declarations: find it, make one, update it, and compile its exercises."""
