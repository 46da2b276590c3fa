mkdir -p Library/PackageCache
mv Assets/Prefabs Library/PackageCache/com.example.doors@1.0.0
check 0 --no-assumptions
