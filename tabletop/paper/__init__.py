"""Drawing on paper: what the printed deck and the storybook share."""
