"""Bucket List: race to travel to the most countries, and steal the rest."""
