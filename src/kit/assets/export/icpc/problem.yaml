name: Capture the Queen
uuid: 74ef1c29-ab66-4062-b4cb-09625a46e2a6
source: After LeetCode 3001
license: permission
rights_owner: The capture-the-queen authors
