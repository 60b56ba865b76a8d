select study from {{ source('settings', 'studies') }}
