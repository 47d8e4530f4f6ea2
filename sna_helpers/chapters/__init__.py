"""Each chapter's own code: its widgets, toy data, stored values and facts about results."""
