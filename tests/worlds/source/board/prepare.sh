for name in Board Remote; do
    use_source "$name" "Assets/$name.cs"
done
