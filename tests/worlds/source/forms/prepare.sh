use_source Tally Assets/Tally.cs
